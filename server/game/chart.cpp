#include "server/game/chart.hpp"

#include <fmt/core.h>

namespace warren::game {

std::string withRulers(const Grid& grid) {
    const Rect& window = grid.window();
    const auto width = static_cast<std::size_t>(window.size.width);
    const auto label = [](int coordinate) { return coordinate < 0 ? "" : std::to_string(coordinate); };
    std::string tens;
    std::string units;
    for (int x = window.corner.x; x < window.right(); ++x) {
        if (x % 10 == 0) {
            tens.resize(units.size(), ' ');
            tens += label(x);
        }
        units += x < 0 ? ' ' : label(x).back();
    }
    std::string text = fmt::format("     {}\n     {}\n", tens, units);
    for (int y = window.corner.y; y < window.bottom(); ++y) {
        text += fmt::format("{:>4} {}\n", label(y),
                            grid.glyphs().substr(grid.indexOf({y, window.corner.x}), width));
    }
    return text;
}

}  // namespace warren::game
