#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/session/commands/handlers.hpp"
#include "server/session/refusal.hpp"
#include "server/session/room_text.hpp"

namespace warren::session::handlers {
namespace {

constexpr int kLongestMessage = 200;
constexpr std::size_t kMostNamesListed = 100;
constexpr std::size_t kMostMuted = 100;

const Session& sessionCalled(const Session& asker, std::string_view name) {
    for (const auto& [id, other] : asker.hub().sessions()) {
        if (other->name().size() == name.size() && lowered(other->name()) == lowered(name)) {
            return *other;
        }
    }
    throw Refusal{fmt::format("Nobody here is called {}.", quote(name))};
}

auto matching(const Session& speaker) {
    return [&speaker](const auto& muted) {
        return muted.first == speaker.id() || muted.second == lowered(speaker.name());
    };
}

std::string whereaboutsOf(const Session& session) {
    const Room* room = session.room();
    if (room == nullptr) {
        return "in the lobby";
    }
    if (room->isPrivate()) {
        return "in a private room";
    }
    return fmt::format("{} {} in room {}", session.seat() ? "playing" : "watching", room->namedGame().name,
                       room->code());
}

std::vector<Session*> audienceOf(const Session& speaker) {
    if (speaker.room() != nullptr) {
        return speaker.room()->visitors();
    }
    std::vector<Session*> inLobby;
    for (const auto& [id, other] : speaker.hub().sessions()) {
        if (other->room() == nullptr) {
            inLobby.push_back(other);
        }
    }
    return inLobby;
}

}  // namespace

std::string name(Session& session, std::string_view arguments) {
    if (!arguments.empty()) {
        // A room hears of each new name, so names could flood it as chat could.
        if (session.room() != nullptr) {
            session.takeTurnToSpeak();
        }
        session.rename(arguments);
    }
    return fmt::format("You are {}.\n", session.name());
}

std::string who(Session& session, std::string_view /*arguments*/) {
    if (session.room() != nullptr) {
        return plainText(rosterOf(*session.room()));
    }
    std::string text;
    std::size_t left = session.hub().sessions().size();
    for (auto entry = session.hub().sessions().begin(); left > 0; ++entry, --left) {
        if (session.hub().sessions().size() - left == kMostNamesListed) {
            return text + fmt::format("  and {} more\n", left);
        }
        text += fmt::format("  {}  {}\n", padded(entry->second->name(), kLongestName),
                            whereaboutsOf(*entry->second));
    }
    return text;
}

std::string say(Session& session, std::string_view arguments) {
    if (displayWidth(arguments) > kLongestMessage) {
        throw Refusal{fmt::format("That is too long: a message has at most {} characters.", kLongestMessage)};
    }
    session.takeTurnToSpeak();
    const Remark remark{Remark::Kind::Chat, fmt::format("<{}> {}", session.name(), printable(arguments))};
    for (Session* listener : audienceOf(session)) {
        if (std::ranges::none_of(listener->muted(), matching(session))) {
            listener->observer().told(remark);
        }
    }
    return "";
}

std::string mute(Session& session, std::string_view arguments) {
    const Session& other = sessionCalled(session, arguments);
    if (&other == &session) {
        throw Refusal{"That is you."};
    }
    if (session.muted().size() >= kMostMuted) {
        throw Refusal{fmt::format("You can mute at most {} people.", kMostMuted)};
    }
    session.muted()[other.id()] = lowered(other.name());
    return fmt::format("You no longer hear {}.\n", other.name());
}

std::string unmute(Session& session, std::string_view arguments) {
    const Session& other = sessionCalled(session, arguments);
    std::erase_if(session.muted(), matching(other));
    return fmt::format("You hear {} again.\n", other.name());
}

}  // namespace warren::session::handlers
