#pragma once

#include <array>
#include <memory>
#include <vector>

#include "server/match/match.hpp"
#include "server/match/records.hpp"

namespace warren::match {

[[nodiscard]] bool canBePlayedAs(const game::Game& game, Mode mode);
/// Throws `Refusal` if it cannot.
void requireMode(const game::Game& game, Mode mode);
/// How many players fit. The game must be playable in that mode.
[[nodiscard]] std::size_t capacityOf(const game::Game& game, Mode mode);

/// The game must outlive it, and be playable in that mode. Throws `Refusal` if the players do not fit.
[[nodiscard]] std::unique_ptr<Match> startMatch(const game::Game& game, Mode mode,
                                                const std::vector<Seat>& players);

/// The match after the first `count` events. Throws `Refusal` at one that could not have happened.
[[nodiscard]] std::unique_ptr<Match> replayed(const RunRecord& record, std::size_t count);

/// Where a run's events have led.
struct Progress {
    std::unique_ptr<Match> match;
    std::size_t events = 0;
    GameTime lastEventTime{};
    /// By seat, since it was last taken.
    std::array<std::uint32_t, kSeats> keys{};

    /// Counts an event that the match has had.
    void count(const Event& event);
};

/// Takes as long as `replayed` for all the events, and throws as it does.
[[nodiscard]] Progress progressOf(const RunRecord& record);

}  // namespace warren::match
