#pragma once

#include <utility>

#include "server/match/run.hpp"

namespace warren::rooms {

/// A room's record, once its runs have been played through. That takes as long as they are, so for a room
/// that has any it is made on the worker.
struct RestoredRoom {
    /// Throws `Refusal` if a run is damaged.
    explicit RestoredRoom(match::RoomRecord saved) : record{std::move(saved)} {
        if (record.run) {
            progress = progressOf(*record.run);
            record.run->events = std::vector<match::Event>{};
        }
        if (const std::optional<match::RunRecord> ghost = std::exchange(record.ghost, std::nullopt)) {
            ghostScript = lastAttemptOf(*ghost);
        }
    }

    /// Without its ghost's run, or any events.
    match::RoomRecord record;
    match::Progress progress;
    match::Script ghostScript;
};

}  // namespace warren::rooms
