#pragma once

#include "server/app/app.hpp"
#include "server/ui/ui.hpp"

namespace warren::ui {

/// Where the visitor is, and the links to there. Menus that are open over that place are not counted.
[[nodiscard]] Scene sceneOf(const app::Visitor& visitor);

}  // namespace warren::ui
