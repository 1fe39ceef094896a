#include <fmt/core.h>

#include "client/bots/relay.hpp"
#include "client/commands/commands.hpp"
#include "client/commands/remote.hpp"
#include "client/link/tcp_link.hpp"

namespace warren::client {
namespace {

RelayPlan planOf(const BotOptions& options) {
    if (options.game.empty() == options.room.empty()) {
        throw std::invalid_argument{"where should it play? Give --game GAME or --join CODE."};
    }
    RelayPlan plan{options.program, {}, {}, options.rounds, options.address};
    if (!options.loginFile.empty()) {
        plan.opening.push_back("login " + keyInFile(options.loginFile));
    } else if (!options.name.empty()) {
        plan.opening.push_back("name " + options.name);
    }
    if (!options.room.empty()) {
        plan.opening.push_back("join " + options.room);
        return plan;
    }
    if (!options.rivals.empty()) {
        plan.opening.push_back(fmt::format("host {} {}", options.game, options.mode));
    }
    for (const std::string& skill : options.rivals) {
        plan.opening.push_back("bot " + skill);
    }
    plan.games = options.rounds.value_or(1);
    plan.rematch = {options.rivals.empty() ? "play " + options.game : "start"};
    plan.opening.push_back(plan.rematch.front());
    return plan;
}

}  // namespace

ExitStatus bot(const BotOptions& options) {
    const Address address = parseAddress(options.address);
    const RelayPlan plan = planOf(options);
    std::ignore = visitRemote(address, options.passwordFile, [&](const std::string& password) {
        const std::unique_ptr<Link> link = openTcpLink(address, kUsualPatience);
        JsonConversation server{*link, password};
        relay(server, plan);
        return Goodbye{};
    });
    return ExitStatus::Done;
}

}  // namespace warren::client
