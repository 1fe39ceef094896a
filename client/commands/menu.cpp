#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus menu(bool print) {
    const auto link = openLocalLink(bundledGames());
    return conclude(visit(*link, {.display = chooseDisplay(print), .name = "", .opening = ""},
                          PrintController::Stdin::Owned));
}

}  // namespace warren::client
