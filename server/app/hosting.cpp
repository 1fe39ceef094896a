#include "server/app/hosting.hpp"

#include <algorithm>

#include "server/match/start_match.hpp"

namespace warren::app {
namespace {

Room& hostedRoom(const Session& session) {
    if (!session.isHost()) {
        throw Refusal{Reason::NotHost, {session.room()->seating().hostName()}};
    }
    return *session.room();
}

}  // namespace

void Hosting::handle(Session& session, const HostWithBots& command) {
    games_->findToPlay(session, command.room.game, [this, &session, command](const game::NamedGame& game) {
        const match::Mode mode = command.room.mode;
        requireMode(*game.game, mode);
        requireSolver(*game.game);
        if (const std::size_t seats = capacityOf(*game.game, mode); command.bots >= seats) {
            throw Refusal{Reason::BoardTooSmall, {}, static_cast<long long>(seats)};
        }
        const match::Setup setup{game, mode, command.room.isPrivate, games_->dayOfGame(game)};
        directory_->host(session, setup, [this, &session, command](Room* room) {
            for (std::size_t bot = 0; bot < command.bots; ++bot) {
                directory_->publish(*room, room->addBot(command.skill));
            }
            handle(session, StartGame{});
        });
    });
}

void Hosting::handle(Session& session, const StartGame& /*command*/) {
    Room& room = hostedRoom(session);
    directory_->publish(room, room.start());
    noteBotsHelp(session);
}

void Hosting::handle(Session& session, const AddBot& command) {
    Room& room = hostedRoom(session);
    directory_->publish(room, room.addBot(command.skill));
    noteBotsHelp(session);
}

void Hosting::handle(Session& session, const ChooseGame& command) {
    hostedRoom(session);
    games_->findToPlay(
        session, command.game, [this, &session, mode = command.mode](const game::NamedGame& game) {
            Room& room = hostedRoom(session);
            directory_->publish(
                room, room.chooseGame(game, mode.value_or(room.setup().mode), games_->dayOfGame(game)));
        });
}

void Hosting::handle(Session& session, const Kick& command) {
    const Room& room = hostedRoom(session);
    const auto [person, seat] = findInRoom(room, command.name);
    if (person.is(session.player())) {
        throw Refusal{Reason::KickingYourself};
    }
    const bool isWatching = std::ranges::count(room.seating().watchers(), person.id) > 0;
    directory_->kick(session, person, seat);
    if (!seat) {
        session.reply(Confirmed{isWatching ? Confirmed::Kind::WatcherKicked : Confirmed::Kind::LeaverKicked,
                                person.name});
    }
}

void Hosting::handle(Session& session, const LockRoom& command) {
    Room& room = hostedRoom(session);
    directory_->publish(room, room.setLocked(command.isLocked));
}

void Hosting::handle(Session& session, const Admit& command) {
    Room& room = hostedRoom(session);
    const players::Person* waiting = findCalled(room.door().waiting(), command.name, std::identity{});
    const std::optional<players::Person> person =
        waiting != nullptr ? *waiting : players_->lastSeenAs(command.name);
    if (!person) {
        throw Refusal{Reason::NoSuchPerson, {command.name}};
    }
    // Only someone who has asked is told, so that this is no way to pester strangers.
    if (const Session* asker = waiting != nullptr ? directory_->sessionOf(person->id) : nullptr) {
        asker->observer().told(LetIn{session.player().name, room.code()});
    }
    directory_->publish(room, room.admit(*person));
    // The host has said that this is not whoever else came from that address. A muted host's word does not
    // count.
    for (const rooms::Occupant& occupant : room.seating().occupants()) {
        if (const Session* seated = directory_->sessionOf(occupant.player);
            seated != nullptr && seated->player().mutes && seated->player().hears(session.player())) {
            seated->player().mutes->except(*person);
        }
    }
    session.reply(Confirmed{Confirmed::Kind::Admitted, person->name});
}

std::pair<players::Person, std::optional<Seat>> Hosting::findInRoom(const Room& room,
                                                                    const std::string& name) const {
    const rooms::Seating& seating = room.seating();
    const rooms::Occupant* called = seating.findCalled(name);
    // A seat's digit gives way only to someone who has that very name, and no seat.
    const bool isDigit = called != nullptr && called != seating.findName(name);
    if (called != nullptr && !isDigit) {
        return {called->person(), called->seat};
    }
    for (const players::Player* named : players_->named(name)) {
        if (directory_->sessionOf(named->id)->room() == &room && (!isDigit || named->name == name)) {
            return {*named, std::nullopt};
        }
    }
    if (const players::Person* leaver = findCalled(room.door().leavers(), name, std::identity{})) {
        // They may be seated under another name.
        const auto seated = std::ranges::find_if(
            seating.occupants(), [leaver](const rooms::Occupant& each) { return each.person().is(*leaver); });
        if (seated == seating.occupants().end()) {
            return {*leaver, std::nullopt};
        }
        called = isDigit ? called : &*seated;
    }
    if (called == nullptr) {
        throw Refusal{Reason::NoSuchPlayer, {name}};
    }
    return {called->person(), called->seat};
}

// A computer player shows the solver's route. It counts only against the host, who may have seated strangers.
void Hosting::noteBotsHelp(Session& host) {
    const Room& room = *host.room();
    if (room.isUnderWay() && std::ranges::any_of(room.seating().occupants(), &rooms::Occupant::isBot)) {
        hints_->noteHelp(host, room.namedGame());
    }
}

}  // namespace warren::app
