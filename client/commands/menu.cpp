#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus menu() {
    const auto link = openLocalLink(bundledGames());
    return conclude(visit(*link, {.display = chooseDisplay(false), .name = "", .opening = ""},
                          PrintController::Stdin::Owned));
}

}  // namespace warren::client
