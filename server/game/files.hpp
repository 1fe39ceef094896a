#pragma once

#include <map>
#include <string>
#include <string_view>

#include "common/wire.hpp"
#include "server/game/heading.hpp"

namespace warren::game {

/// A whole game in memory: text by path.
using Files = std::map<std::string, std::string>;

/// The one of them that is loaded; it names any others.
constexpr std::string_view kEntryFile = "game.txt";

/// As bytes, which are stored and hashed, and so must never change.
[[nodiscard]] inline std::string encode(const Files& files) {
    std::string bytes;
    WireWriter wire{bytes};
    for (const auto& [path, text] : files) {
        wire.text(path);
        wire.text(text);
    }
    return bytes;
}

/// The comments that start a file.
[[nodiscard]] inline std::string headingText(const Heading& heading) {
    const std::string title = heading.title.empty() ? "" : "# " + heading.title + '\n';
    return heading.difficulty == Difficulty::Unrated
               ? title
               : title + "# Difficulty: " + std::string{nameOf(heading.difficulty)} + '\n';
}

}  // namespace warren::game
