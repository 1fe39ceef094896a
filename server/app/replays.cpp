#include "server/app/replays.hpp"

#include "common/text.hpp"
#include "server/match/run_file.hpp"

namespace warren::app {

void Replays::race(Session& session, const game::NamedGame& game, const std::string& runId) {
    findShown(session, runId, [this, &session, game, runId](match::RunRecord run) {
        rooms_->open(
            {game, match::Mode::Race}, std::nullopt,
            session.await<rooms::Room*>([this, &session, runId, run = std::move(run)](rooms::Room* room) {
                directory_->join(session, *room);
                directory_->publish(*room, room->addGhost(runId, run));
                directory_->publish(*room, room->start());
                session.reply(Done{});
            }));
    });
}

void Replays::handle(Session& session, const ListRuns& command) {
    using Rows = std::vector<storage::Listing>;
    runs_->latest(calendar_(), command.most,
                  session.await<Rows>([&session](Rows rows) { session.reply(Listings{std::move(rows)}); }));
}

void Replays::handle(Session& session, const WatchRun& command) {
    findShown(session, command.run, [this, &session](match::RunRecord run) {
        directory_->watchReplay(session, std::move(run));
        session.reply(Done{});
    });
}

void Replays::handle(Session& session, const ExportRun& command) {
    findShown(session, command.run, [this, &session](const match::RunRecord& run) {
        std::string text = writeRunFile(run);
        chargeForEvents(session, text.size() / 4);
        session.reply(RunFile{std::move(text)});
    });
}

Reply Replays::handle(Session& session, const Seek& command) {
    checkPace(session);
    match::Replay& replay = *session.replay();
    chargeForEvents(session, replay.seek(static_cast<long long>(replay.position()) + command.steps));
    session.observer().replayMoved({});
    return Done{};
}

Reply Replays::handle(Session& session, const PlayOn& /*command*/) {
    session.replay()->play();
    session.observer().replayMoved({});
    return Done{};
}

Reply Replays::handle(Session& session, const SetSpeed& command) {
    session.replay()->setSpeed(command.factor);
    return SpeedSet{};
}

// The viewer takes the seat that they follow, and computer players take the others.
void Replays::handle(Session& session, const TakeOver& /*command*/) {
    const match::Replay& replay = *session.replay();
    if (replay.match().isOver()) {
        throw Refusal{Reason::ReplayOver};
    }
    checkPace(session);
    chargeForEvents(session, 10 * replay.position());
    match::RunRecord run = replay.record();
    run.events.resize(replay.position());
    run.events.push_back(
        {run.events.empty() ? match::GameTime{} : run.events.back().time, match::Event::Kind::Assist});

    const std::string token = newToken();
    rooms::RoomState state{{}, replay.viewpoint(), run};
    for (const match::Seat seat : replay.match().players()) {
        if (seat == state.host) {
            state.occupants.push_back({seat, session.player().name, hashOfToken(token)});
        } else if (replay.match().standing(seat).state != match::State::Left) {
            state.occupants.push_back({seat, "hardbot1", "", game::Skill::Hard});
        }
    }
    if (const game::GameKind& kind = run.game.game->kind(); state.occupants.size() > 1 && !kind.solver) {
        throw Refusal{Reason::NoSolver, {std::string{kind.name}}};
    }
    const auto enter = [this, &session, token, events = std::move(run.events)](rooms::Room* room) {
        recorder_->recordPast(*room->run(), events);
        directory_->resume(session, *room, room->seating().host(), token);
        session.reply(Done{});
    };
    rooms_->open({run.game, run.mode}, std::move(state), session.await<rooms::Room*>(enter));
}

void Replays::findShown(Session& session, const std::string& id,
                        const std::function<void(match::RunRecord)>& next) {
    checkPace(session);
    using Found = std::optional<storage::SavedRun>;
    runs_->find(uppered(id), session.await<Found>([this, &session, id, next](Found saved) {
        if (!saved || !saved->finished || !saved->shownFrom) {
            throw Refusal{Reason::NoSuchRun, {id}};
        }
        if (!isShown(saved->shownFrom)) {
            throw Refusal{Reason::RunHidden};
        }
        chargeForEvents(session, saved->record.events.size());
        next(std::move(saved->record));
    }));
}

void Replays::checkPace(const Session& session) const {
    if (policy_->isOnline) {
        replaying_.check(session.origin().address, alarms_->now());
    }
}

void Replays::chargeForEvents(const Session& session, std::size_t events) {
    constexpr std::chrono::microseconds kCostOfEvent{5};
    replaying_.charge(session.origin().address, alarms_->now(), events * kCostOfEvent);
}

}  // namespace warren::app
