#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/tcp_link.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus connect(const ConnectOptions& options) {
    Address address = parseAddress(options.address);
    if (!options.port.empty()) {
        address.port = parseAddress("host:" + options.port).port;
    }
    const auto link = openTcpLink(address);
    const Hello hello{
        .display = chooseDisplay(options.print),
        .name = options.name,
        .opening = options.game.empty() ? "" : "play " + options.game,
    };
    Goodbye goodbye = visit(*link, hello, PrintController::Stdin::Owned);
    if (goodbye.parting == Parting::Refused && !hello.opening.empty()) {
        goodbye.reason += " (For the lobby: warren connect " + describe(address) + " --print)";
    }
    return conclude(goodbye);
}

}  // namespace warren::client
