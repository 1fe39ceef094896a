#pragma once

#include <functional>
#include <string>

#include "server/app/daily_hints.hpp"
#include "server/app/observer.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// The line by which a finished run is listed. It is stored with the run.
using RunSummary = std::function<std::string(const match::Run&)>;

/// Takes any letter case.
[[nodiscard]] std::string hashOfToken(std::string_view token);

/// Saves what happens in rooms.
class Recorder {
public:
    Recorder(storage::Store& store, const DailyHints& hints, Calendar calendar, RunSummary summary)
        : store_{&store},
          runs_{&store.runs()},
          hints_{&hints},
          calendar_{std::move(calendar)},
          summary_{std::move(summary)} {}

    /// `room` is as the events have left it.
    void record(Room& room, const rooms::RoomEvents& events);
    /// For a run that begins with another run's events.
    void recordPast(const match::Run& run, std::vector<match::Event> events);

    // For a session that watches a room, so that its token brings it back.
    void recordWatcher(const Session& watcher, bool hasDropped);
    void removeWatcher(const Session& watcher);
    /// The tokens of those who have dropped must not get round a kick.
    void removeDroppedWatchers(const Room& room, const std::string& address) {
        store_->rooms().removeDroppedWatchers(room.code(), address);
    }

    /// Nothing unless the room's run is a ranked solo win.
    [[nodiscard]] static std::optional<storage::Score> scoreOf(const Room& room);
    void rank(const Room& room, const storage::Score& score, const Callback<match::Rank>& done) {
        store_->scores().rank(room.setup().game.game, score, done);
    }

    /// From now on the saved rooms stay as they are: their players have not left, the server has.
    void stop() { isStopping_ = true; }
    /// Keys, and all else that has happened in games.
    [[nodiscard]] std::uint64_t eventCount() const { return eventCount_; }

private:
    void saveRun(const Room& room);

    storage::Store* store_;
    storage::RunRepository* runs_;
    const DailyHints* hints_;
    Calendar calendar_;
    RunSummary summary_;
    std::uint64_t eventCount_ = 0;
    bool isStopping_ = false;
};

}  // namespace warren::app
