#include "client/visit.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "client/curses/curses_controller.hpp"
#include "client/curses/curses_view.hpp"
#include "client/loop.hpp"
#include "client/print/print_view.hpp"

namespace warren::client {
namespace {

Goodbye showFullScreen(Conversation& server, Memory& memory, const Hello& hello, const Dialler& dial) {
    CursesScreen screen;
    CursesView view{screen};
    CursesController controller{screen};
    return dial ? runWithReconnection(server, memory, hello, dial, view, controller)
                : runLoop(server, memory, view, controller);
}

}  // namespace

Display chooseDisplay(bool printWanted) {
    if (printWanted || isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
        return Display::Print;
    }
    requireUsableTerminal();
    return Display::FullScreen;
}

Goodbye visit(Link& link, const Hello& hello, PrintController::Stdin source, const Dialler& dial,
              Memory memory) {
    Conversation server{link, hello, memory.credentials};
    if (hello.display == Display::Print) {
        PrintView view;
        PrintController controller{source};
        return runLoop(server, memory, view, controller);
    }
    const auto hasSeat = [&] { return dial && !memory.token.empty(); };
    const auto wayBack = [&] {
        return fmt::format("warren connect {} --resume {}", link.serverName(), memory.token);
    };
    const auto withWayBack = [&](const std::string& why) {
        return hasSeat() ? why + " To come back: " + wayBack() : why;
    };
    try {
        Goodbye goodbye = showFullScreen(server, memory, hello, dial);
        if (goodbye.reason == CloseReason::Dropped) {
            goodbye.message = withWayBack(goodbye.message);
        }
        return goodbye;
    } catch (const LinkError& error) {
        throw LinkError{withWayBack(error.what())};
    } catch (const Interrupted&) {
        if (hasSeat()) {
            std::cerr << "Your place is kept. To come back:\n" << wayBack() << '\n';
        }
        throw;
    }
}

}  // namespace warren::client
