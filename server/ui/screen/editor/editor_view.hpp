#pragma once

#include "server/ui/screen/editor/brush.hpp"
#include "server/ui/screen/screen.hpp"

namespace warren::ui {

/// What is drawn over the map, and explained under it.
enum class Overlay : std::uint8_t { None, Route, Starts };

struct EditorView {
    const app::Visitor* visitor = nullptr;
    const Brush* brush = nullptr;
    Overlay overlay = Overlay::None;
    bool isGraphical = false;
};

void drawEditor(Frame& frame, const FooterArea& footer, const EditorView& view);

/// The shapes of all that `drawEditor` puts in a grid.
[[nodiscard]] std::vector<game::LegendEntry> editorLegendOf(const game::Draft& draft);

}  // namespace warren::ui
