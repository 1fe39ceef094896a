#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/match.hpp"
#include "server/match/records.hpp"

namespace warren::match {

/// How a finished run went for one player.
struct FinalScore {
    /// They are stored as numbers, so new ones go at the end.
    enum class Outcome : std::uint8_t { Unknown, Won, Lost, Left };

    Seat seat = 0;
    std::string name;
    /// `Unknown` only for an old run that cannot be played through.
    Outcome outcome = Outcome::Unknown;
    /// From 1; 0 in a mode that has no places, and for whoever got none.
    int place = 0;
    std::optional<int> points = std::nullopt;
    /// For a solo game, and for a racer who got to the end.
    std::optional<Placing::Finish> finish = std::nullopt;
};

/// The best first. The match must be over, and `endedAt` the time of its last event.
[[nodiscard]] std::vector<FinalScore> finalScoresOf(const RunRecord& record, Match& match, GameTime endedAt);

/// Nobody presses more than ten keys a second.
[[nodiscard]] constexpr bool isScriptsPace(long long keys, GameTime time) {
    return time < keys * kPace;
}

}  // namespace warren::match
