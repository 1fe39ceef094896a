// The part of `Room` that puts it into the store, and brings it back.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/session/room.hpp"
#include "server/session/room_text.hpp"
#include "server/session/saving/secrets.hpp"
#include "server/session/scores.hpp"
#include "server/session/session.hpp"

namespace warren::session {
namespace {

constexpr std::size_t kRunIdLength = 10;
constexpr std::chrono::seconds kTimeToComeBack{30};

// What a run's player did after they last started over, with times from then.
std::vector<Event> lastAttemptOf(const RunRecord& run) {
    std::vector<Event> keys;
    GameTime start{};
    for (const Event& event : run.events) {
        if (event.action == game::Action::RestartGame) {
            keys.clear();
            start = event.time;
        } else if (isMovement(event.action)) {
            keys.push_back({event.time - start, event.kind, 0, event.action});
        }
    }
    return keys;
}

}  // namespace

void Room::restore(const RoomRecord& record, const std::string& runId, const std::optional<RunRecord>& run) {
    for (const SeatRecord& saved : record.seats) {
        if (!saved.ghostOf.empty()) {
            rarities().ghostKeys = lastAttemptOf(hub_->archive()->run(saved.ghostOf));
        }
        seats_.at(saved.seat) = std::make_unique<Occupant>(Occupant{saved, nullptr, ""});
    }
    host_ = record.host;
    rarities()
        .expected.emplace(hub_->alarms(), [this] { stopExpecting(); })
        .setFor(hub_->now() + kTimeToComeBack);
    if (run) {
        beginRun(run->firstPlayers, runId);
        // Solo time is ranked, so it runs on while the player is away.
        const bool countsAbsence = mode() == Mode::Solo && !runId.empty();
        runStarted_ = countsAbsence ? record.runStarted : runStarted_;
        run_->restore(*run, countsAbsence ? hub_->archive()->today() - runStarted_ : Duration{});
        playerNames_ = run->names;
        if (runId.empty() && hub_->archive() != nullptr) {
            run_->saveAll(run->events);
        }
        instructComputers();
        run_->setAttended(false);
        addWayToWatch();
    }
    for (const Seat seat : takenSeats()) {
        if (Occupant& player = *seats_.at(seat); player.skill) {
            player.name = hub_->names().takeNumbered(
                player.name.substr(0, player.name.find_last_not_of("0123456789") + 1), player.name);
            if (isUnderWay()) {
                playerNames_.at(seat) = player.name;
            }
        } else {
            hub_->rooms().registerToken(*this, player.tokenHash);
            hub_->rooms().setAbsent(player.tokenHash, true);
        }
    }
}

void Room::addGhost(const std::string& runId, const RunRecord& run) {
    rarities().ghostKeys = lastAttemptOf(run);
    fill({{0, hub_->names().takeNumbered("ghost"), "", game::Skill::Hard, runId, false}, nullptr, ""});
}

void Room::stopExpecting() {
    for (const Seat seat : takenSeats()) {
        seats_.at(seat)->wasConnected = occupant(seat)->session != nullptr;
    }
    chooseHost();
    for (Session* visitor : visitors()) {
        visitor->observer().detailsChanged();
    }
}

void Room::beginRun(const std::vector<Seat>& players, const std::string& id) {
    const std::string runId = id.empty() ? randomCode(kRunIdLength) : id;
    run_ =
        std::make_unique<Run>(*hub_, runId, setup_.game.game, mode(), players,
                              [this](const Event& event, const Effect& effect) { onEvent(event, effect); });
    runStarted_ = hub_->archive() != nullptr ? hub_->archive()->today() : Date{};
    wasOver_ = false;
}

void Room::instructComputers() {
    wasOver_ = !isUnderWay();
    for (const Seat seat : isUnderWay() ? takenSeats() : std::vector<Seat>{}) {
        if (const Occupant& player = *occupant(seat); player.ghostOf.empty()) {
            run_->setSkill(seat, player.skill);
        } else {
            run_->setScript(seat, rarities().ghostKeys);
        }
    }
}

void Room::save() {
    Archive* archive = hub_->archive();
    if (archive == nullptr || hub_->isStopping()) {
        return;
    }
    RoomRecord record{setup_, host_, {}, runStarted_};
    SavedRoom saved{
        code_,           "", run_ ? run_->id() : "", {}, fmt::format("{}, {}", title(), nameOf(mode())),
        archive->today()};
    for (const Seat seat : takenSeats()) {
        record.seats.push_back(*occupant(seat));
        if (!occupant(seat)->skill) {
            saved.tokenHashes.push_back(occupant(seat)->tokenHash);
        }
    }
    saved.record = encode(record, archive->games());
    archive->store().putRoom(std::move(saved));
    if (isUnderWay()) {
        saveRun();
    }
}

void Room::saveRun() {
    Archive& archive = *hub_->archive();
    SavedRun saved{
        run_->id(), encode({setup_.game, mode(), run_->firstPlayers(), playerNames_, {}}, archive.games()),
        {},         {},
        "",         ""};
    if (!isUnderWay()) {
        saved.finished = archive.today();
        saved.summary =
            fmt::format("{}, {}: {}", setup_.game.name, nameOf(mode()), headlineOf(castOf(*this)));
        const bool isTodaysPuzzle = setup_.day == dayOf(archive.today());
        const Date tomorrow = std::chrono::floor<std::chrono::days>(archive.today()) + std::chrono::days{1};
        saved.shownFrom =
            setup_.isPrivate ? std::nullopt : std::optional{isTodaysPuzzle ? tomorrow : archive.today()};
    }
    archive.store().putRun(std::move(saved));
}

// A solo game that was lost can be taken up again by an undo, so this goes both ways.
void Room::noteEnd(const Event& event) {
    const bool isOver = !isUnderWay();
    if (std::exchange(wasOver_, isOver) == isOver || hub_->archive() == nullptr) {
        return;
    }
    saveRun();
    epilogue_.clear();
    const SoloMatch* match = solo();
    if (match != nullptr && match->world().outcome() == game::Outcome::Won) {
        const Score score{playerName(0), match->world().moves(), event.time, run_->id(), {}};
        epilogue_ = match->wasAssisted() ? "Unranked, since it had help."
                                         : enterScore(*hub_->archive(), setup_.game, score);
    }
    addWayToWatch();
}

void Room::addWayToWatch() {
    const bool isWorthIt = solo() == nullptr || solo()->world().outcome() == game::Outcome::Won;
    if (wasOver_ && !isPrivate() && isWorthIt) {
        epilogue_ += fmt::format("{}To watch it: replay {}", epilogue_.empty() ? "" : " ", run_->id());
    }
}

void Room::unload() {
    for (Session* watcher : std::exchange(watchers_, {})) {
        watcher->setPlace(nullptr, std::nullopt);
        watcher->observer().ousted("Its players are away, so the room has been put aside.");
    }
    retire();
}

void Room::retire() {
    for (const Seat seat : takenSeats()) {
        if (const Occupant& left = *occupant(seat); left.skill) {
            hub_->names().release(left.name);
        } else {
            hub_->rooms().revokeToken(left.tokenHash);
        }
    }
    hub_->rooms().forget(*this);
}

}  // namespace warren::session
