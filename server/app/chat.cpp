#include "server/app/chat.hpp"

#include "common/unicode.hpp"

namespace warren::app {

void Chat::rename(Session& session, std::string_view name) {
    const players::Person former = session.player().person();
    players_->rename(session.player(), name);
    directory_->noteIdentity(session, former);
}

void Chat::checkRenaming(Session& session, std::string_view name) {
    const Room* room = session.room();
    if (room == nullptr) {
        return;
    }
    // A room hears of each new name, so names could flood it as chat could.
    budgets_->checkSpeaking(session);
    if (const rooms::Occupant* other = room->seating().findName(name);
        other != nullptr && other->seat != session.seat() && !other->isBot() && !other->isConnected()) {
        throw Refusal{Reason::SeatKeptFor, {other->name}};
    }
}

People Chat::peopleAround(const Session& session) const {
    constexpr std::size_t kMostListed = 100;
    People people{session.room()};
    const auto& all = directory_->sessions();
    for (auto entry = all.begin();
         people.room == nullptr && entry != all.end() && people.listed.size() < kMostListed; ++entry) {
        const Session& other = *entry->second;
        people.listed.push_back({other.player().name, other.room(), other.seat().has_value(),
                                 !session.player().hears(other.player()), other.player().isScript});
        people.unlisted = all.size() - people.listed.size();
    }
    return people;
}

void Chat::handle(Session& session, const Rename& command) {
    if (!command.name.empty()) {
        checkRenaming(session, command.name);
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
    session.reply(
        command.isMuted
            ? Confirmed{Confirmed::Kind::Muted, players_->mute(session.player(), command.name)}
            : Confirmed{Confirmed::Kind::Unmuted, players_->unmute(session.player(), command.name)});
}

}  // namespace warren::app
