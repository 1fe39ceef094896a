#include "server/app/lobby.hpp"

#include "common/text.hpp"
#include "server/match/start_match.hpp"

namespace warren::app {

void Lobby::handle(Session& session, const OpenRoom& command) {
    games_->find(session, command.game, [this, &session, command](const game::NamedGame& game) {
        open(session, game, command.mode, command.isPrivate);
    });
}

void Lobby::handle(Session& session, const PlayDaily& /*command*/) {
    games_->findOrMakeDaily(session, [this, &session](const game::NamedGame& game) {
        open(session, game, match::Mode::Solo, false);
    });
}

void Lobby::handle(Session& session, const EnterRoom& command) {
    rooms_->load(uppered(command.code), budgets_->replayJobOf(session),
                 session.await<Room*>([this, &session, command](Room* room) {
                     if (room == nullptr) {
                         refuseGuess(session, Refusal{Reason::NoSuchRoom, {command.code}});
                     }
                     if (room->setup().isUnlisted()) {
                         guesses_.check(session.payer());
                     }
                     command.onlyWatches ? directory_->watch(session, *room)
                                         : directory_->join(session, *room);
                 }));
}

void Lobby::handle(Session& session, const Resume& command) {
    guesses_.check(session.payer());
    const std::string hash = hashOfToken(command.token);
    rooms_->loadByToken(hash, budgets_->replayJobOf(session),
                        session.await<Room*>([this, &session, command, hash](Room* room) {
                            const rooms::Occupant* occupant =
                                room != nullptr ? room->seating().findToken(hash) : nullptr;
                            if (occupant == nullptr) {
                                refuseGuess(session, Refusal{Reason::NoSuchToken});
                            }
                            directory_->resume(session, *room, occupant->seat, uppered(command.token));
                        }));
}

void Lobby::handle(Session& session, const ListSaved& /*command*/) {
    constexpr int kMostListed = 5;
    rooms_->listSaved(kMostListed, session.awaitReply<Listings>());
}

void Lobby::handle(Session& session, const ContinueSaved& command) {
    rooms_->load(uppered(command.code), budgets_->replayJobOf(session),
                 session.await<Room*>([this, &session](Room* room) {
                     if (room == nullptr) {
                         throw Refusal{Reason::NoLongerSaved};
                     }
                     directory_->resume(session, *room, room->seating().host(), "");
                 }));
}

void Lobby::open(Session& session, const game::NamedGame& game, match::Mode mode, bool isPrivate) {
    if (!canBePlayedAs(*game.game, mode)) {
        throw Refusal{Reason::NoSuchMode, {std::string{nameOf(mode)}, std::string{game.game->kind().name}}};
    }
    directory_->host(session, {game, mode, isPrivate, dayOfPuzzle(game)}, [this](Room* room) {
        if (room->rules().isForOne()) {
            directory_->publish(*room, room->start());
        }
    });
}

void Lobby::refuseGuess(const Session& session, const Refusal& refusal) {
    constexpr std::chrono::seconds kCostOfWrongGuess{3};
    guesses_.check(session.payer());
    guesses_.charge(session.payer(), kCostOfWrongGuess);
    throw refusal;
}

}  // namespace warren::app
