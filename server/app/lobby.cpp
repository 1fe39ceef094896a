#include "server/app/lobby.hpp"

#include "common/text.hpp"
#include "server/match/start_match.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {

void Lobby::handle(Session& session, const OpenRoom& command) {
    games_->findToPlay(session, command.game, [this, &session, command](const game::NamedGame& game) {
        open(session, game, command.mode, command.isPrivate);
    });
}

void Lobby::handle(Session& session, const PlayDaily& /*command*/) {
    games_->findOrMakeDaily(session, [this, &session](const game::NamedGame& game) {
        open(session, game, match::Mode::Solo, false);
    });
}

void Lobby::handle(Session& session, const EnterRoom& command) {
    rooms_->load(codeIn(command.code), budgets_->replayJobOf(session),
                 session.await<Room*>([this, &session, command](Room* room) {
                     if (room == nullptr) {
                         refuseGuess(session, Refusal{Reason::NoSuchRoom, {command.code}});
                     }
                     if (room->setup().isUnlisted()) {
                         guesses_.check(session.payer());
                     }
                     enter(session, *room, command.onlyWatches);
                 }));
}

void Lobby::handle(Session& session, const Resume& command) {
    guesses_.check(session.payer());
    const std::string token = codeIn(command.token);
    const auto load = [this, &session, token](const storage::TokenHolder& holder) {
        if (holder.room.empty()) {
            refuseGuess(session, Refusal{Reason::NoSuchToken});
        }
        rooms_->load(holder.room, budgets_->replayJobOf(session),
                     session.await<Room*>([this, &session, token, holder](Room* room) {
                         resume(session, room, token, holder);
                     }));
    };
    rooms_->findToken(hashOfToken(token), session.await<storage::TokenHolder>(load));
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
                     directory_->resume(session, *room, room->seating().host(), {});
                 }));
}

void Lobby::open(Session& session, const game::NamedGame& game, match::Mode mode, bool isPrivate) {
    requireMode(*game.game, mode);
    const match::Setup setup{game, mode, isPrivate, games_->dayOfGame(game)};
    const auto host = [this, &session, setup] {
        directory_->host(session, setup, [this](Room* room) {
            if (room->rules().isForOne()) {
                directory_->publish(*room, room->start());
            }
        });
    };
    if (setup.day.empty() || mode != match::Mode::Solo) {
        host();
        return;
    }
    // The daily puzzle ends with the streak and the moves over par. A local script may get there at once, so
    // it waits for par. On a server that would be a wait for other people's searches.
    progress_->whenLoaded(session, [this, &session, game, host] {
        if (pars_->of(game.game, session) == nullptr && session.origin().address.empty()) {
            pars_->whenKnown(game.game, session, host);
        } else {
            host();
        }
    });
}

void Lobby::enter(Session& session, Room& room, bool onlyWatches) {
    const std::string token = onlyWatches ? "" : tokenOfPublicKey(session, room);
    const rooms::Occupant* kept = token.empty() ? nullptr : room.seating().findToken(hashOfToken(token));
    // Their last connection may be dead and not yet noticed. A claimed name's seat goes by its account
    // instead.
    if (kept != nullptr && kept->player != session.player().id && session.player().account == 0 &&
        kept->identity.account == 0) {
        resume(session, &room, token, {});
        return;
    }
    knock(session, room);
    onlyWatches ? directory_->watch(session, room) : directory_->join(session, room);
}

void Lobby::knock(const Session& session, Room& room) {
    using enum rooms::Door::Verdict;
    constexpr std::chrono::seconds kCostOfKnock{10};
    const players::Player& newcomer = session.player();
    if (room.seating().findAccount(newcomer.account) != nullptr) {
        return;
    }
    // Even as a watcher, they would pass for whoever is away.
    if (room.seating().findName(newcomer.name) != nullptr && !room.rules().isForOne()) {
        throw Refusal{Reason::SeatKeptFor, {newcomer.name}};
    }
    const rooms::Door::Verdict verdict = room.door().verdictOn(newcomer);
    if (verdict == Open) {
        return;
    }
    if (verdict == Kicked) {
        throw Refusal{Reason::Kicked};
    }
    if (const Session* host = directory_->hostOf(room); room.changeDoor().noteWaiting(newcomer) &&
                                                        host != nullptr &&
                                                        knocks_.waitOf(room.code()) == Duration{}) {
        const players::Person* kicked = room.door().kickedFrom(newcomer.address);
        knocks_.charge(room.code(), kCostOfKnock);
        host->observer().told(Knock{newcomer.name, kicked != nullptr ? kicked->name : ""});
    }
    throw Refusal{verdict == Locked ? Reason::RoomLocked : Reason::NeedsAdmitting, {newcomer.name}};
}

void Lobby::resume(Session& session, Room* room, const std::string& token,
                   const storage::TokenHolder& holder) {
    players::Player& player = session.player();
    if (room != nullptr && room->door().verdictOn(player) == rooms::Door::Verdict::Kicked) {
        throw Refusal{Reason::Kicked};
    }
    if (room != nullptr && holder.watcher) {
        const Session* stale = directory_->watcherWith(token);
        const players::Person earlier = stale != nullptr ? stale->tokenHolder() : *holder.watcher;
        players_->restore(player, earlier);
        directory_->watch(session, *room, {token, earlier.key});
        return;
    }
    const rooms::Occupant* occupant =
        room != nullptr ? room->seating().findToken(hashOfToken(token)) : nullptr;
    if (occupant == nullptr) {
        refuseGuess(session, Refusal{Reason::NoSuchToken});
    }
    if (const rooms::Occupant* own = room->seating().findAccount(player.account);
        own != nullptr && own != occupant) {
        throw Refusal{Reason::SeatedElsewhere, {player.name}};
    }
    players_->restore(player, occupant->person());
    directory_->resume(session, *room, occupant->seat, {token, occupant->identity.key});
}

void Lobby::refuseGuess(const Session& session, const Refusal& refusal) {
    guesses_.check(session.payer());
    guesses_.noteWrong(session.payer());
    throw refusal;
}

}  // namespace warren::app
