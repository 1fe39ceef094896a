#include <fmt/core.h>

#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

std::string pageUrlOf(const app::Origin& origin) {
    if (origin.entrances == nullptr || origin.entrances->webPort == 0) {
        return "";
    }
    return origin.entrances->publicUrl.empty()
               ? fmt::format("http://{}/",
                             warren::describe(Address{origin.server.host, origin.entrances->webPort}))
               : origin.entrances->publicUrl;
}

std::string sshAdviceAfter(const app::Visitor& visitor, CloseReason reason) {
    const app::Origin& origin = visitor.origin();
    const std::uint16_t port = origin.entrances != nullptr ? origin.entrances->sshPort : 0;
    if (keepsSeat(visitor, reason)) {
        return fmt::format("From here, that is: ssh -t -p {} {} resume {}", port, origin.server.host,
                           visitor.token());
    }
    if (reason == CloseReason::Refused) {
        return fmt::format("For the menu, under a name that you choose: ssh -p {} NAME@{}", port,
                           origin.server.host);
    }
    return "";
}

std::string linkTo(const Room& room, const app::Origin& origin) {
    const std::string page = pageUrlOf(origin);
    return page.empty() ? "" : fmt::format("{}?join={}", page, room.code());
}

std::vector<Line> invitationTo(const Room& room, const app::Origin& origin) {
    const std::string link = linkTo(room, origin);
    std::vector<Line> lines;
    const auto add = [&lines](std::string_view label, std::string text) {
        lines.push_back(
            {{fmt::format("{:>12}:  ", label)}, {std::move(text), Style::Bold, Role::Invitation}});
    };
    const auto addCommand = [&](std::string text) {
        const std::string_view later = !link.empty() && lines.size() == 1 ? "or type" : "or";
        add(lines.empty() ? "Friends type" : later, std::move(text));
    };
    if (!link.empty()) {
        add("Friends open", link);
    }
    if (origin.entrances != nullptr && origin.entrances->sshPort != 0) {
        addCommand(fmt::format("ssh -t -p {} {} join {}", origin.entrances->sshPort, origin.server.host,
                               room.code()));
    }
    addCommand(fmt::format("warren connect {} --join {}", warren::describe(origin.server), room.code()));
    addCommand(fmt::format("telnet {} {}", origin.server.host, origin.server.port));
    lines.back().insert(lines.back().end(), {{"  (or nc), then  "}, {"join " + room.code(), Style::Bold}});
    return lines;
}

}  // namespace warren::ui
