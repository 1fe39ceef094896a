#include "client/commands/commands.hpp"
#include "client/commands/remote.hpp"
#include "client/commands/support.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus connect(const ConnectOptions& options) {
    Address address = parseAddress(options.address);
    if (!options.port.empty()) {
        address.port = parseAddress("host:" + options.port).port;
    }
    const Hello hello{
        .display = chooseDisplay(options.print),
        .name = options.name,
        .opening = options.opening,
    };
    Goodbye goodbye = visitRemote(address, options.passwordFile, [&](const Dialler& dial) {
        return visit(*dial(kUsualPatience), hello, PrintController::Stdin::Owned, dial);
    });
    if (goodbye.reason == CloseReason::Refused && hello.opening.starts_with("play ")) {
        goodbye.message += " (For the lobby: warren connect " + describe(address) + " --print)";
    }
    return conclude(goodbye);
}

}  // namespace warren::client
