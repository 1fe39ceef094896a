#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/tcp_link.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus connect(const ConnectOptions& options) {
    const auto link = openTcpLink(parseAddress(options.address));
    const Hello hello{
        .display = chooseDisplay(options.print),
        .name = options.name,
        .opening = options.game.empty() ? "" : "play " + options.game,
    };
    return conclude(visit(*link, hello, PrintController::Stdin::Owned));
}

}  // namespace warren::client
