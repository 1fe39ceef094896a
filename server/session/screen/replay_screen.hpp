#pragma once

#include <string>

#include "common/frame.hpp"
#include "common/key.hpp"
#include "server/session/replay/replay.hpp"

namespace warren::session {

/// The command that a key stands for in a replay; empty for none.
[[nodiscard]] std::string replayCommandFor(Key key, const Replay& replay);

[[nodiscard]] Line replayKeys(const Replay& replay);

}  // namespace warren::session
