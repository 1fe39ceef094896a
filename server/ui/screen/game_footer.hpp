// What a full screen shows under a game, and Warren's own keys there.

#pragma once

#include <optional>

#include "common/frame.hpp"
#include "common/key.hpp"
#include "server/app/app.hpp"

namespace warren::ui {

enum class Shortcut : std::uint8_t { Hint, Undo, Retry, Talk, Help };

/// What a key stands for here, if anything. The game's own keys always win.
[[nodiscard]] std::optional<Shortcut> shortcutFor(Key key, const app::Visitor& visitor);

enum class Shortcuts : std::uint8_t { All, InPlay, AtEnding };
[[nodiscard]] Line shortcutLine(const app::Visitor& visitor, Shortcuts which);

/// The line under the map: title, par, and the level or power; or how it ended.
[[nodiscard]] Line gameCaption(const app::Visitor& visitor);
/// The line under that.
[[nodiscard]] Line gameKeys(const app::Visitor& visitor);

}  // namespace warren::ui
