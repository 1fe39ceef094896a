#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "server/game/generate.hpp"
#include "server/game/load.hpp"
#include "server/session/commands/handlers.hpp"
#include "server/session/replay/run_file.hpp"
#include "server/session/saving/secrets.hpp"
#include "server/session/scores.hpp"

namespace warren::session::handlers {
namespace {

constexpr int kMostRunsListed = 20;
constexpr int kScoresSearchedForGhost = 100;

// Long runs take a while to go through, and on the games' own thread.
void chargeForEvents(Session& session, std::size_t events) {
    constexpr std::chrono::microseconds kCostOfEvent{5};
    session.hub().throttles().replays.charge(session.origin().address, session.hub().now(),
                                             events * kCostOfEvent);
}

void checkPace(Session& session) {
    if (session.hub().isOnline()) {
        session.hub().throttles().replays.check(session.origin().address, session.hub().now(),
                                                "That is a lot of replaying.");
    }
}

RunRecord shownRun(Session& session, std::string_view id) {
    checkPace(session);
    RunRecord run = archiveOf(session.hub()).shownRun(id);
    chargeForEvents(session, run.events.size());
    return run;
}

std::string stepBy(Session& session, std::string_view count, int direction) {
    const std::optional<int> steps = count.empty() ? 1 : parseNumber<int>(count);
    if (!steps || *steps < 0) {
        throw Refusal{"How many steps? Give a number."};
    }
    checkPace(session);
    Replay& replay = *session.replay();
    chargeForEvents(session,
                    replay.seek(static_cast<long long>(replay.position()) + (1LL * direction * *steps)));
    session.observer().replayMoved({});
    return "";
}

// The worker takes its jobs in order, so a par has been found by the time this empty one has had its turn.
void showWithPar(Session& session, const game::NamedGame& game, const std::string& rows) {
    session.task().start(
        session.hub().worker(), Worker::Lane::Advice, [](const std::stop_token&) { return true; },
        [&session, game, rows](bool) {
            if (session.hub().pars().of(game.game) == nullptr) {
                showWithPar(session, game, rows);
            } else {
                session.observer().told({Remark::Kind::Advice, scoreHeading(session.hub(), game) + rows});
            }
        });
}

}  // namespace

std::string top(Session& session, std::string_view arguments) {
    Hub& hub = session.hub();
    const game::NamedGame game = gameCalled(hub, arguments);
    std::string rows;
    for (const ScoreRow& row : scoreTable(archiveOf(hub), game)) {
        rows += fmt::format("\n  {}", row.text);
    }
    rows = rows.empty() ? "\n  Nobody has won it yet." : rows;
    if (hub.pars().of(game.game) != nullptr) {
        return scoreHeading(hub, game) + rows + '\n';
    }
    showWithPar(session, game, rows);
    return "";
}

std::string runs(Session& session, std::string_view /*arguments*/) {
    const Archive& archive = archiveOf(session.hub());
    std::string text;
    for (const SavedRun& run : archive.store().runsShownAt(archive.today(), kMostRunsListed)) {
        text += fmt::format("  {}  {}\n", run.id, run.summary);
    }
    return text.empty() ? "No run has been finished yet.\n" : text;
}

std::string daily(Session& session, std::string_view /*arguments*/) {
    Archive& archive = archiveOf(session.hub());
    const std::string day = dayOf(archive.today());
    if (archive.daily(day)) {
        return play(session, "daily-" + day);
    }
    const std::uint64_t seed = std::stoull(hashOf(archive.store().secret() + day).substr(0, 16), nullptr, 16);
    session.task().start(
        session.hub().worker(), Worker::Lane::Advice,
        [seed](const std::stop_token&) {
            const std::vector<std::string> kinds = game::generatedKinds();
            return game::loadFiles(
                generateGame(kinds[seed % kinds.size()], seed, game::Difficulty::Normal).files);
        },
        [&session, &archive, day](const std::shared_ptr<const game::Game>& made) {
            try {
                if (!made) {
                    throw Refusal{"Today's puzzle could not be made."};
                }
                // It is stored, so that it stays the same even if an upgrade changes the generator.
                archive.store().putDaily(day, archive.games().keep(made));
                play(session, "daily-" + day);
            } catch (const Refusal& refusal) {
                session.observer().told({Remark::Kind::Advice, refusal.what()});
            }
        });
    return "";
}

std::string ghost(Session& session, std::string_view arguments) {
    Archive& archive = archiveOf(session.hub());
    const game::NamedGame game = gameCalled(session.hub(), arguments);
    const std::vector<Score> scores =
        archive.store().top(archive.games().keep(game.game), kScoresSearchedForGhost);
    const auto best =
        std::ranges::find_if(scores, [&](const Score& score) { return archive.isShown(score.shownFrom); });
    if (best == scores.end()) {
        throw Refusal{"That game has no ghost yet. Win it without help, and it will."};
    }
    const RunRecord run = shownRun(session, best->run);
    const std::shared_ptr<Room> room = session.hub().rooms().open({game, Mode::Race, false, ""});
    room->seat(session);
    room->addGhost(best->run, run);
    room->start();
    return "";
}

std::string replay(Session& session, std::string_view arguments) {
    const std::optional<RunRecord>& given = session.hub().givenRun();
    session.watch(given ? *given : shownRun(session, arguments));
    return "";
}

std::string exportRun(Session& session, std::string_view arguments) {
    std::string text = writeRunFile(shownRun(session, arguments));
    chargeForEvents(session, text.size() / 4);
    return text;
}

std::string pause(Session& session, std::string_view /*arguments*/) {
    return stepBy(session, "0", 0);
}

std::string go(Session& session, std::string_view /*arguments*/) {
    session.replay()->play();
    session.observer().replayMoved({});
    return "";
}

std::string next(Session& session, std::string_view arguments) {
    return stepBy(session, arguments, 1);
}

std::string back(Session& session, std::string_view arguments) {
    return stepBy(session, arguments, -1);
}

std::string speed(Session& session, std::string_view arguments) {
    const double factor = parseNumber<double>(arguments.substr(0, arguments.find('x'))).value_or(0);
    if (!(factor > 0)) {
        throw Refusal{"How fast? Give a number from 0.25 to 32."};
    }
    session.replay()->setSpeed(factor);
    return session.replay()->caption() + '\n';
}

// The viewer takes the seat that they follow, and computer players take the others.
std::string takeover(Session& session, std::string_view /*arguments*/) {
    const Replay& shown = *session.replay();
    if (shown.match().isOver()) {
        throw Refusal{"The game is over at this point. Step back first."};
    }
    checkPace(session);
    chargeForEvents(session, 10 * shown.position());
    RunRecord run = shown.record();
    run.events.resize(shown.position());
    run.events.push_back({run.events.empty() ? GameTime{} : run.events.back().time, Event::Kind::Assist});
    const std::string token = newToken();
    RoomRecord record{{run.game, run.mode, false, ""}, shown.viewpoint(), {}, {}};
    for (const Seat seat : shown.match().players()) {
        if (seat == shown.viewpoint()) {
            record.seats.push_back({seat, session.name(), hashOfToken(token), std::nullopt, "", false});
        } else if (shown.match().standing(seat).state != State::Left) {
            record.seats.push_back({seat, "hardbot1", "", game::Skill::Hard, "", false});
        }
    }
    const std::shared_ptr<Room> room = session.hub().rooms().open(record.setup);
    room->restore(record, "", run);
    room->resume(session, token);
    return "";
}

std::string carryOn(Session& session, std::string_view arguments) {
    const std::shared_ptr<Room> room =
        session.hub().isOnline() ? nullptr : session.hub().rooms().withCode(arguments);
    if (!room) {
        throw Refusal{session.hub().isOnline() ? "On a server, use: resume TOKEN"
                                               : "That game is no longer saved."};
    }
    room->resumeSeat(session, room->host());
    return "";
}

}  // namespace warren::session::handlers
