#ifndef WARREN_INTERFACE_TYPE_HPP
#define WARREN_INTERFACE_TYPE_HPP

/// `Curses` falls back to `Print` where stdin or stdout is no terminal.
enum class InterfaceType { Curses, Print };  // NOLINT(performance-enum-size): its size is part of the ABI.

#endif
