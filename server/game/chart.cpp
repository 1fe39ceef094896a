#include "server/game/chart.hpp"

#include <fmt/core.h>

namespace warren::game {

std::string withRulers(const Grid& grid, int margin) {
    const Rect& window = grid.window();
    const auto width = static_cast<std::size_t>(window.size.width);
    const auto label = [&](int coordinate, int end) {
        return coordinate < 0 || coordinate >= end - margin ? " " : std::to_string(coordinate);
    };
    std::string tens;
    std::string units;
    for (int x = window.corner.x; x < window.right(); ++x) {
        if (x % 10 == 0) {
            tens.resize(units.size(), ' ');
            tens += label(x, window.right());
        }
        units += label(x, window.right()).back();
    }
    std::string text = fmt::format("     {}\n     {}\n", tens, units);
    for (int y = window.corner.y; y < window.bottom(); ++y) {
        text += fmt::format("{:>4} {}\n", label(y, window.bottom()),
                            grid.glyphs().substr(grid.indexOf({y, window.corner.x}), width));
    }
    return text;
}

}  // namespace warren::game
