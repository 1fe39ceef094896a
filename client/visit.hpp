#pragma once

#include "client/link/link.hpp"
#include "client/loop.hpp"
#include "client/print/print_controller.hpp"
#include "client/reconnect.hpp"
#include "common/messages.hpp"

namespace warren::client {

/// A full screen, unless print mode is asked for or there is no terminal. Throws `UnusableTerminal`, so
/// that nothing is started for a player who could not see it.
[[nodiscard]] Display chooseDisplay(bool printWanted);

/// A whole visit to the server at the end of `link`, with the view and controller for `hello.display`.
/// With `dial`, a full screen reconnects by itself, and says how to come back to a seat that it leaves
/// behind. However it ends, the terminal is as it was. Throws `LinkError`, `UnusableTerminal` and
/// `Interrupted`.
Goodbye visit(Link& link, const Hello& hello, PrintController::Stdin source, const Dialler& dial = nullptr,
              Memory memory = {});

}  // namespace warren::client
