#include "server/app/lobby.hpp"

#include "common/text.hpp"
#include "server/match/start_match.hpp"

namespace warren::app {

void Lobby::handle(Session& session, const OpenRoom& command) {
    games_->find(session, command.game, [this, &session, command](const game::NamedGame& game) {
        if (!canBePlayedAs(*game.game, command.mode)) {
            throw Refusal{Reason::NoSuchMode,
                          {std::string{nameOf(command.mode)}, std::string{game.game->kind().name}}};
        }
        open(session, {game, command.mode, command.isPrivate, dayOfPuzzle(game)});
    });
}

void Lobby::handle(Session& session, const PlayDaily& /*command*/) {
    games_->findOrMakeDaily(session, [this, &session](const game::NamedGame& game) {
        open(session, {.game = game, .day = dayOfPuzzle(game)});
    });
}

void Lobby::handle(Session& session, const EnterRoom& command) {
    rooms_->load(uppered(command.code),
                 session.await<rooms::Room*>([this, &session, command](rooms::Room* room) {
                     if (room == nullptr) {
                         refuseGuess(session, Refusal{Reason::NoSuchRoom, {command.code}});
                     }
                     if (room->setup().isUnlisted()) {
                         guesses_.check(session.origin().address, alarms_->now());
                     }
                     if (command.onlyWatches) {
                         directory_->watch(session, *room);
                     } else {
                         directory_->join(session, *room);
                     }
                     session.reply(Done{});
                 }));
}

void Lobby::handle(Session& session, const Resume& command) {
    const auto resume = [this, &session, token = uppered(command.token)](rooms::Room* room) {
        const rooms::Occupant* occupant =
            room != nullptr ? room->seating().findToken(hashOfToken(token)) : nullptr;
        if (occupant == nullptr) {
            refuseGuess(session, Refusal{Reason::NoSuchToken});
        }
        directory_->resume(session, *room, occupant->seat, token);
        session.reply(Done{});
    };
    guesses_.check(session.origin().address, alarms_->now());
    using Code = std::optional<std::string>;
    saved_->codeOfToken(hashOfToken(command.token),
                        session.await<Code>([this, &session, resume](const Code& code) {
                            if (code) {
                                rooms_->load(*code, session.await<rooms::Room*>(resume));
                            } else {
                                resume(nullptr);
                            }
                        }));
}

void Lobby::handle(Session& session, const ListSaved& /*command*/) {
    constexpr int kMostListed = 5;
    refuseIfOnline();
    using Rows = std::vector<storage::Listing>;
    saved_->latest(kMostListed,
                   session.await<Rows>([&session](Rows rows) { session.reply(Listings{std::move(rows)}); }));
}

void Lobby::handle(Session& session, const ContinueSaved& command) {
    refuseIfOnline();
    rooms_->load(uppered(command.code), session.await<rooms::Room*>([this, &session](rooms::Room* room) {
        if (room == nullptr) {
            throw Refusal{Reason::NoLongerSaved};
        }
        directory_->resume(session, *room, room->seating().host(), "");
        session.reply(Done{});
    }));
}

void Lobby::open(Session& session, match::Setup setup) {
    rooms_->open(std::move(setup), std::nullopt,
                 session.await<rooms::Room*>([this, &session](rooms::Room* room) {
                     directory_->join(session, *room);
                     if (room->rules().isForOne()) {
                         directory_->publish(*room, room->start());
                     }
                     session.reply(Done{});
                 }));
}

void Lobby::refuseGuess(const Session& session, const Refusal& refusal) {
    constexpr std::chrono::seconds kCostOfWrongGuess{3};
    guesses_.check(session.origin().address, alarms_->now());
    guesses_.charge(session.origin().address, alarms_->now(), kCostOfWrongGuess);
    throw refusal;
}

// Saved games are continued without a token, so only their owner may reach them.
void Lobby::refuseIfOnline() const {
    if (policy_->isOnline) {
        throw Refusal{Reason::OnlyLocal};
    }
}

}  // namespace warren::app
