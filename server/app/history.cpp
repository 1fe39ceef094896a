#include "server/app/history.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/match/run_file.hpp"

namespace warren::app {

void History::handle(Session& session, const ListScores& command) {
    constexpr int kMostShown = 15;
    readScores(session, command.game, kMostShown, [this, &session, command](const ScoreTable& table) {
        const auto reply = [&session, table](bool /*isKnown*/) { session.reply(table); };
        if (command.waitsForPar) {
            pars_->whenKnown(table.game.game, session.await<bool>(reply, Session::Wait::Solver));
        } else {
            reply(false);
        }
    });
}

void History::handle(Session& session, const RaceGhost& command) {
    constexpr int kMostSearched = 100;
    readScores(session, command.game, kMostSearched, [this, &session](const ScoreTable& table) {
        const auto best = std::ranges::find_if_not(table.scores, &std::string::empty, &storage::Score::runId);
        if (best == table.scores.end()) {
            throw Refusal{Reason::NoGhost};
        }
        const match::Setup race{table.game, match::Mode::Race};
        readRun(session, best->runId, [this, &session, race, id = best->runId](const match::RunRecord& run) {
            directory_->host(session, race, [this, id, run](Room* room) {
                directory_->publish(*room, room->addGhost(id, run));
                directory_->publish(*room, room->start());
            });
        });
    });
}

void History::handle(Session& session, const ListRuns& command) {
    store_->runs().latest(calendar_(), command.most, session.awaitReply<Listings>());
}

void History::handle(Session& session, const WatchRun& command) {
    readRun(session, command.run,
            [this, &session](match::RunRecord run) { directory_->watchReplay(session, std::move(run)); });
}

void History::handle(Session& session, const ExportRun& command) {
    readRun(session, command.run, [this, &session](const match::RunRecord& run) {
        std::string text = writeRunFile(run);
        chargeForEvents(session, text.size() / 4);
        session.reply(RunFile{std::move(text)});
    });
}

void History::handle(Session& session, const Seek& command) {
    replaying_.check(session.origin().address);
    match::Replay& replay = *session.replay();
    chargeForEvents(session, replay.seek(static_cast<long long>(replay.position()) + command.steps));
    session.observer().replayMoved({});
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
    const match::Replay& replay = *session.replay();
    if (replay.match().isOver()) {
        throw Refusal{Reason::ReplayOver};
    }
    replaying_.check(session.origin().address);
    chargeForEvents(session, 10 * replay.position());
    match::RunRecord run = replay.record();
    run.events.resize(replay.position());
    const match::GameTime now = run.events.empty() ? match::GameTime{} : run.events.back().time;
    run.events.push_back({now, match::Event::Kind::Assist});

    match::RoomRecord room{.setup = {run.game, run.mode}, .host = replay.viewpoint()};
    for (const Seat seat : replay.match().players()) {
        if (seat != room.host && replay.match().standing(seat).state != match::State::Left) {
            requireSolver(*run.game.game);
            room.seats.push_back({seat, "hardbot1", "", game::Skill::Hard});
        }
    }
    room.run = std::move(run);
    directory_->takeOver(session, std::move(room));
}

void History::readScores(Session& session, const std::string& name, int most, const Next<ScoreTable>& next) {
    using Rows = std::vector<storage::Score>;
    games_->find(session, name, [this, &session, most, next](const game::NamedGame& game) {
        store_->scores().top(game.game, most, session.await<Rows>([this, game, next](Rows rows) {
            for (storage::Score& score : rows) {
                score.runId = isShown(score.shownFrom) ? score.runId : "";
            }
            next({game, std::move(rows)});
        }));
    });
}

void History::readRun(Session& session, const std::string& id, const Next<match::RunRecord>& next) {
    replaying_.check(session.origin().address);
    using Found = std::optional<storage::SavedRun>;
    store_->runs().find(uppered(id), session.await<Found>([this, &session, id, next](Found saved) {
        if (!saved || !saved->finished || !isShown(saved->shownFrom)) {
            throw Refusal{saved && saved->shownFrom ? Reason::RunHidden : Reason::NoSuchRun, {id}};
        }
        replaying_.check(session.origin().address);  // Again, since several reads may have been under way.
        chargeForEvents(session, saved->record.events.size());
        next(std::move(saved->record));
    }));
}

void History::chargeForEvents(const Session& session, std::size_t events) {
    constexpr std::chrono::microseconds kCostOfEvent{5};
    replaying_.charge(session.origin().address, events * kCostOfEvent);
}

}  // namespace warren::app
