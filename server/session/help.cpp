#include "server/session/help.hpp"

namespace warren::session {

void addKeyHint(Line& line, std::string key, std::string_view label) {
    line.push_back({(line.empty() ? "" : "  ") + std::move(key), Style::Bold});
    line.push_back({std::string{" "}.append(label), Style::Plain});
}

Line keyLine(const game::Controls& controls) {
    Line line;
    for (const game::Binding& binding : controls.bindings()) {
        addKeyHint(line, {binding.key}, binding.label);
    }
    return line;
}

std::vector<Line> helpFor(const game::Game& game) {
    std::vector<Line> lines;
    for (const std::string& rule : game.description().rules) {
        lines.push_back(lineOf(rule));
    }
    lines.emplace_back();
    for (const game::LegendEntry& entry : game.description().legend) {
        lines.push_back({{"  "}, {{entry.symbol.glyph}, entry.symbol.style}, {"  " + entry.meaning}});
    }
    lines.emplace_back();
    lines.push_back(keyLine(game.controls()));
    return lines;
}

}  // namespace warren::session
