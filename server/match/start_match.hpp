#pragma once

#include <memory>
#include <vector>

#include "server/match/match.hpp"
#include "server/match/records.hpp"

namespace warren::match {

[[nodiscard]] bool canBePlayedAs(const game::Game& game, Mode mode);

/// The game must outlive it, and be playable in that mode. Throws `Refusal` if the players do not fit.
[[nodiscard]] std::unique_ptr<Match> startMatch(const game::Game& game, Mode mode,
                                                const std::vector<Seat>& players);

/// The match after the first `count` events. Throws `Refusal` at one that could not have happened.
[[nodiscard]] std::unique_ptr<Match> replayed(const RunRecord& record, std::size_t count);

}  // namespace warren::match
