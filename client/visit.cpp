#include "client/visit.hpp"

#include <unistd.h>

#include "client/curses/curses_controller.hpp"
#include "client/curses/curses_view.hpp"
#include "client/loop.hpp"
#include "client/print/print_view.hpp"

namespace warren::client {

Display chooseDisplay(bool printWanted) {
    const bool onTerminal = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
    return onTerminal && !printWanted ? Display::FullScreen : Display::Print;
}

Goodbye visit(Link& link, const Hello& hello, PrintController::Stdin source, const Dialler& dial) {
    Conversation server{link, hello};
    Memory memory;
    if (hello.display == Display::Print) {
        PrintView view;
        PrintController controller{source};
        return runLoop(server, memory, view, controller);
    }
    CursesScreen screen;
    CursesView view{screen};
    CursesController controller{screen};
    return dial ? runWithReconnection(server, hello, dial, view, controller)
                : runLoop(server, memory, view, controller);
}

}  // namespace warren::client
