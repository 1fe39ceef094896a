#include "server/app/chat.hpp"

#include "common/unicode.hpp"

namespace warren::app {

void Chat::rename(Session& session, std::string_view name) {
    players_->rename(session.player(), name);
    if (const std::optional<Seat> seat = session.seat()) {
        directory_->publish(*session.room(), session.room()->rename(*seat, session.player().name));
    }
}

People Chat::peopleAround(const Session& session) const {
    constexpr std::size_t kMostListed = 100;
    People people{session.room()};
    const auto& all = directory_->sessions();
    for (auto entry = all.begin();
         people.room == nullptr && entry != all.end() && people.listed.size() < kMostListed; ++entry) {
        const Session& other = *entry->second;
        people.listed.push_back({other.player().name, other.room(), other.seat().has_value()});
        people.unlisted = all.size() - people.listed.size();
    }
    return people;
}

void Chat::handle(Session& session, const Rename& command) {
    if (!command.name.empty()) {
        // A room hears of each new name, so names could flood it as chat could.
        if (session.room() != nullptr) {
            budgets_->checkSpeaking(session);
        }
        rename(session, command.name);
    }
    session.reply(Confirmed{Confirmed::Kind::Named, session.player().name});
}

void Chat::handle(Session& session, const Say& command) {
    constexpr int kLongestMessage = 200;
    if (displayWidth(command.text) > kLongestMessage) {
        throw Refusal{Reason::MessageTooLong, {}, kLongestMessage};
    }
    budgets_->checkSpeaking(session);
    directory_->say(session, {session.player().name, printable(command.text)});
}

void Chat::handle(Session& session, const Mute& command) {
    const players::Player* other = players_->named(command.name);
    if (other == nullptr) {
        throw Refusal{Reason::NoSuchPerson, {command.name}};
    }
    if (command.isMuted) {
        session.player().mute(*other);
    } else {
        session.player().unmute(*other);
    }
    session.reply(
        Confirmed{command.isMuted ? Confirmed::Kind::Muted : Confirmed::Kind::Unmuted, other->name});
}

}  // namespace warren::app
