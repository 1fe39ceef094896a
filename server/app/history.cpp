#include "server/app/history.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/match/run_file.hpp"
#include "server/match/start_match.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {

namespace {

struct Continuation {
    rooms::RestoredRoom room;
    std::vector<match::Event> events;
};

// The first events of the run, marked as helped, in that room.
Continuation continuationOf(const match::RunRecord& whole, std::size_t count, match::RoomRecord room) {
    std::vector<match::Event> events{whole.events.begin(),
                                     whole.events.begin() + static_cast<std::ptrdiff_t>(count)};
    events.push_back({events.empty() ? match::GameTime{} : events.back().time, match::Event::Kind::Assist});
    room.run = {whole.game, whole.mode, whole.firstPlayers, whole.names, events};
    return {rooms::RestoredRoom{std::move(room)}, std::move(events)};
}

}  // namespace

void History::handle(Session& session, const ListScores& command) {
    constexpr int kMostShown = 15;
    readScores(session, command.game, kMostShown, [this, &session, command](const ScoreTable& table) {
        const auto reply = [&session, table] { session.reply(table); };
        if (command.waitsForPar) {
            pars_->whenKnown(table.game.game, session, reply);
        } else {
            reply();
        }
    });
}

void History::handle(Session& session, const RaceGhost& command) {
    const std::string code = codeIn(command.game);
    if (!isCode(code, Room::kRunIdLength) || games_->catalogue()->hasName(command.game)) {
        raceBest(session, command.game);
        return;
    }
    readRun(session, command.game, Reader::Anyone,
            [this, &session, code](const SharedRun& run) { race(session, code, run, run->record.game); });
}

void History::raceBest(Session& session, const std::string& game) {
    constexpr int kMostSearched = 100;
    readScores(session, game, kMostSearched, [this, &session](const ScoreTable& table) {
        const auto best = std::ranges::find_if_not(table.scores, &std::string::empty, &storage::Score::runId);
        if (best == table.scores.end()) {
            throw Refusal{Reason::NoGhost};
        }
        readRun(session, best->runId, Reader::Anyone,
                [this, &session, id = best->runId, named = table.game](const SharedRun& run) {
                    race(session, id, run, named);
                });
    });
}

void History::race(Session& session, const std::string& id, const SharedRun& run,
                   const game::NamedGame& game) {
    // A run of an unlisted game is private, and its record does not say why.
    const bool isPrivate = !run->shownFrom && games_->isPublished(game.name);
    const auto start = [this, &session, id, game, isPrivate](const match::Script& script) {
        directory_->host(session, {game, match::Mode::Race, isPrivate}, [this, id, script](Room* room) {
            directory_->publish(*room, room->addGhost(id, script));
            directory_->publish(*room, room->start());
        });
    };
    goThrough<match::Script>(session, [run] { return lastAttemptOf(run->record); }, start);
}

void History::handle(Session& session, const ListRuns& command) {
    store_->runs().latest(calendar_(), command.most, session.awaitReply<Listings>());
}

void History::handle(Session& session, const WatchRun& command) {
    const std::string code = codeIn(command.run);
    const bool isOwn = session.solo() != nullptr && session.room()->run()->id() == code;
    readRun(session, command.run, isOwn ? Reader::Owner : Reader::Anyone,
            [this, &session, code](const SharedRun& run) {
                const auto check = [run] {
                    return replayed(run->record, run->record.events.size()) != nullptr;
                };
                goThrough<bool>(session, check, [this, &session, run, code](bool /*isSound*/) {
                    directory_->watchReplay(session, {code, !run->shownFrom}, std::move(run->record));
                });
            });
}

void History::handle(Session& session, const ExportRun& command) {
    readRun(session, command.run, Reader::Anyone, [this, &session](const SharedRun& run) {
        const auto write = [run] {
            return RunFile{std::make_shared<const std::string>(writeRunFile(run->record))};
        };
        goThrough<RunFile>(session, write, [&session](RunFile file) { session.reply(std::move(file)); });
    });
}

void History::handle(Session& session, const Seek& command) {
    match::Replay& replay = *session.replay();
    const std::size_t target = replay.clamped(static_cast<long long>(replay.position()) + command.steps);
    if (target == replay.position() || target == replay.position() + 1) {
        replay.seek(static_cast<long long>(target));
        session.observer().replayMoved({});
        return;
    }
    using Match = std::unique_ptr<match::Match>;
    replay.pause();
    goThrough<Match>(
        session, [run = replay.sharedRecord(), target] { return replayed(*run, target); },
        [&session, target](Match match) {
            session.replay()->jumpTo(target, std::move(match));
            session.observer().replayMoved({});
        });
}

void History::handle(Session& session, const PlayOn& /*command*/) {
    session.replay()->play();
    session.observer().replayMoved({});
}

void History::handle(Session& session, const SetSpeed& command) {
    session.replay()->setSpeed(command.factor);
    session.reply(Confirmed{Confirmed::Kind::SpeedSet});
}

// The viewer takes the seat that they follow, and computer players take the others.
void History::handle(Session& session, const TakeOver& /*command*/) {
    match::Replay& replay = *session.replay();
    if (replay.match().isOver()) {
        throw Refusal{Reason::ReplayOver};
    }
    const match::RunRecord& run = replay.record();
    match::RoomRecord room{
        .setup = {run.game, run.mode, session.replayedRun().isPrivate, games_->dayOfGame(run.game)},
        .host = replay.viewpoint()};
    for (const Seat seat : replay.match().players()) {
        if (seat != room.host && replay.match().standing(seat).state != match::State::Left) {
            requireSolver(*run.game.game);
            room.seats.push_back({seat, "hardbot1", "", game::Skill::Hard});
        }
    }
    replay.pause();
    const auto work = [whole = replay.sharedRecord(), count = replay.position(), room] {
        return continuationOf(*whole, count, room);
    };
    budgets_->whenStorable(session, replay.position(), [this, &session, work] {
        goThrough<Continuation>(session, work, [this, &session](Continuation made) {
            directory_->takeOver(session, std::move(made.room), std::move(made.events));
        });
    });
}

void History::readScores(Session& session, const std::string& name, int most, const Next<ScoreTable>& next) {
    using Rows = std::vector<storage::Score>;
    games_->find(session, name, [this, &session, most, next](const game::NamedGame& game) {
        store_->scores().top(game.game, most, session.await<Rows>([this, game, next](Rows rows) {
            for (storage::Score& score : rows) {
                // An unlisted game's runs are all private, and are for those who know its name.
                const bool isOfThisGame = game.isUnlisted && score.gameName == game.name;
                score.runId = isShown(score.shownFrom) || isOfThisGame ? score.runId : "";
            }
            next({game, std::move(rows)});
        }));
    });
}

void History::readRun(Session& session, const std::string& id, Reader reader, const Next<SharedRun>& next) {
    using Found = std::optional<storage::SavedRun>;
    store_->runs().find(codeIn(id), session.await<Found>([this, id, reader, next](Found saved) {
        if (!saved || !saved->finished) {
            throw Refusal{Reason::NoSuchRun, {id}};
        }
        // A private run is in no list, and so opens only for those whom its players give its code.
        if (reader != Reader::Owner &&
            (saved->shownFrom ? !isShown(saved->shownFrom)
                              : dayOfPuzzle(saved->record.game) == dayOf(calendar_()))) {
            throw Refusal{Reason::RunHidden};
        }
        games_->noteLoaded(saved->record.game);
        next(std::make_shared<storage::SavedRun>(std::move(*saved)));
    }));
}

}  // namespace warren::app
