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
        .opening = options.opening,
    };
    Goodbye goodbye = visit(*link, hello, PrintController::Stdin::Owned,
                            [&](std::chrono::seconds patience) { return openTcpLink(address, patience); });
    if (goodbye.parting == Parting::Refused && hello.opening.starts_with("play ")) {
        goodbye.reason += " (For the lobby: warren connect " + describe(address) + " --print)";
    }
    return conclude(goodbye);
}

}  // namespace warren::client
