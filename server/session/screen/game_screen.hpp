#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/frame.hpp"
#include "common/key.hpp"
#include "server/session/session.hpp"

// What a full screen shows around a game.

namespace warren::session {

/// The command that one of Warren's own keys stands for here. The game's keys always win.
[[nodiscard]] std::optional<std::string_view> shortcutFor(const Session& session, Key key);

enum class Shortcuts : std::uint8_t { All, InPlay, AtEnding };

[[nodiscard]] Line shortcutLine(const Session& session, Shortcuts which);

/// The line under the map: title, par and the game's own note; or how it ended.
[[nodiscard]] Line captionOf(const Session& session);
/// The bottom line.
[[nodiscard]] Line keysOf(const Session& session);

}  // namespace warren::session
