#include "server/app/recorder.hpp"

#include "common/text.hpp"
#include "server/app/game_library.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {

std::string hashOfToken(std::string_view token) {
    return hashOf(uppered(token));
}

void Recorder::record(Room& room, const rooms::RoomEvents& events) {
    using namespace rooms;
    bool roomChanged = false;
    bool runChanged = false;
    bool isGone = false;
    for (const RoomEvent& event : events) {
        if (const auto* closed = std::get_if<Closed>(&event)) {
            isGone = !closed->isKept;
        } else {
            roomChanged |= holds_alternative<SeatChanged>(event) || holds_alternative<Started>(event) ||
                           holds_alternative<RoomChanged>(event) || holds_alternative<Amended>(event);
            runChanged |= holds_alternative<Ended>(event) || holds_alternative<Reopened>(event);
        }
    }

    roomChanged = roomChanged && !isGone && !isStopping_;
    // A run that is under way is saved with its room, since it has the players' names.
    if (runChanged || (roomChanged && room.isUnderWay())) {
        saveRun(room);
    }
    if (runChanged && room.rules().isForOne() && room.seating().hasPeople()) {
        const players::Person player = room.seating().occupants().front().person();
        room.setUnranked(hasScores(room.namedGame()) ? hints_->verdictOn(player, room.setup().day)
                                                     : Unranked::NoTable);
    }
    if (const std::optional<storage::Score> score = runChanged ? scoreOf(room) : std::nullopt) {
        store_->scores().add(room.setup().game.game, *score);
    }
    if (roomChanged) {
        store_->rooms().save(room.code(), room.record(), calendar_());
    } else if (isGone && !isStopping_) {
        store_->rooms().remove(room.code());
    }
    // Last, so that they are saved with those changes and not before them.
    for (const RoomEvent& event : events) {
        if (const auto* played = std::get_if<Played>(&event)) {
            runs_->append(room.run()->id(), played->step.event, played->step.sinceLast);
            ++eventCount_;
        }
    }
    room.noteTicket(store_->gate().takeTicket());
}

void Recorder::recordPast(const match::Run& run, std::vector<match::Event> events) {
    runs_->beginWith(run.id(), std::move(events));
}

void Recorder::recordWatcher(const Session& watcher, bool hasDropped) {
    if (!isStopping_) {
        store_->rooms().saveWatcher(hashOfToken(watcher.token()), watcher.room()->code(),
                                    watcher.tokenHolder(),
                                    hasDropped ? std::optional{calendar_()} : std::nullopt);
    }
}

void Recorder::removeWatcher(const Session& watcher) {
    store_->rooms().removeWatcher(hashOfToken(watcher.token()));
}

std::optional<storage::Score> Recorder::scoreOf(const Room& room) {
    const match::Run& run = *room.run();
    if (run.solo() == nullptr || !run.solo()->isWon() || run.solo()->wasAssisted() ||
        room.unranked() != rooms::Unranked::No) {
        return std::nullopt;
    }
    return storage::Score{run.record().names.front(),
                          run.solo()->play().state().moves,
                          run.lastEventTime(),
                          run.id(),
                          std::nullopt,
                          room.seating().occupants().front().isScript ||
                              match::isScriptsPace(run.keysOf(0), run.lastEventTime())};
}

void Recorder::saveRun(const Room& room) {
    const match::Run& run = *room.run();
    storage::SavedRun saved{.record = run.record(), .room = room.code()};
    if (const Date now = calendar_(); run.isOver()) {
        // A run of today's puzzle would give its answer away.
        const Date tomorrow = std::chrono::floor<std::chrono::days>(now) + std::chrono::days{1};
        saved.finished = now;
        saved.finalScores = run.finalScores();
        saved.expires = run.solo() != nullptr && !run.solo()->isWon();
        const Date shownFrom = dayOfPuzzle(run.record().game) == dayOf(now) ? tomorrow : now;
        saved.shownFrom = room.setup().isPrivate ? std::nullopt : std::optional{shownFrom};
    }
    runs_->save(run.id(), saved, run.isOver() ? summary_(run) : "");
}

}  // namespace warren::app
