#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/kind.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

std::string rowOf(const game::Catalogue& games, std::size_t index, Naming naming) {
    const game::NamedGame& entry = games.games().at(index);
    const game::Description& about = entry.game->description();
    const std::string name = naming == Naming::Whole
                                 ? padded(entry.name, games.widestName())
                                 : padded(entry.name.substr(entry.folder().size()), games.widestLastPart());
    return std::string{trim(fmt::format("{}  {:7}  {:8}  {:8}  {}", name, entry.game->kind().name, about.size,
                                        game::nameOf(about.heading.difficulty), about.heading.title))};
}

std::vector<std::string> tableOf(const game::Catalogue& games) {
    std::vector<std::string> lines;
    while (lines.size() < games.games().size()) {
        lines.push_back(rowOf(games, lines.size()));
    }
    return lines;
}

std::string_view purposeOf(match::Mode mode) {
    constexpr std::array<std::string_view, match::kModeRules.size()> kPurposes{
        "Play alone.",
        "One world: collect the items together. Friends may join late.",
        "One board: the highest score wins. With power you can eat the others.",
        "A copy of the world each: the first to finish wins.",
    };
    return kPurposes.at(static_cast<std::size_t>(mode));
}

void addKeyHint(Line& line, std::string key, std::string_view label, Style colour) {
    line.push_back({(line.empty() ? "" : "  ") + std::move(key), colour | Style::Bold, Role::Keys});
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
    for (const std::string_view rule : game.kind().rules) {
        lines.push_back(lineOf(std::string{rule}));
    }
    lines.emplace_back();
    for (const game::LegendEntry& entry : game.description().legend) {
        if (!entry.meaning.empty()) {
            lines.push_back(
                {{"  "}, {{entry.symbol.glyph}, entry.symbol.style, Role::Symbol}, {"  " + entry.meaning}});
        }
    }
    lines.emplace_back();
    lines.push_back(keyLine(game.controls()));
    return lines;
}

}  // namespace warren::ui
