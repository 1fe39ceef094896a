#pragma once

#include <memory>
#include <vector>

#include "server/match/records.hpp"

namespace warren::match {

/// A solo player's keys, with their times.
using Script = std::shared_ptr<const std::vector<Event>>;

/// The keys that lead straight to where a solo run ended: without those that an undo or a restart took back,
/// and with times from when it last started over, and long pauses cut short. It takes as long as the run is,
/// and throws `Refusal` if that is damaged.
[[nodiscard]] Script lastAttemptOf(const RunRecord& run);

/// Throws `Refusal` unless it is a solo run.
void requireSolo(const RunRecord& run);

[[nodiscard]] std::vector<game::Action> actionsOf(const std::vector<Event>& keys);

}  // namespace warren::match
