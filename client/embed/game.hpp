#ifndef WARREN_GAME_HPP
#define WARREN_GAME_HPP

#include <memory>
#include <stdexcept>
#include <string>

#include "interface_type.hpp"

/// One of Warren's games, played on this process's terminal.
class __attribute__((visibility("default"))) Game {
public:
    /// Reads the game. A bad file throws `std::runtime_error`, whose text is "file:line: error: ...".
    Game(const std::string& filename, InterfaceType interfaceType);

    /// Plays from the start, and returns when the game has ended or Ctrl-C has closed its full screen.
    /// Throws `std::runtime_error` if the terminal cannot be used, or the output cannot be written.
    void run();

private:
    struct Loaded;
    std::shared_ptr<const Loaded> loaded_;
};

#endif
