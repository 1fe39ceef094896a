#include "server/session/screen/replay_screen.hpp"

#include <fmt/core.h>

#include "server/session/help.hpp"

namespace warren::session {

std::string replayCommandFor(Key key, const Replay& replay) {
    if (key >= keyOf('1') && key <= keyOf(digitOf(kSeats - 1))) {
        return fmt::format("follow {}", static_cast<char>(codePoint(key)));
    }
    const auto is = [key](Key named, char character) { return key == named || key == keyOf(character); };
    if (is(Key::Left, 'a') || is(Key::Right, 'd')) {
        return is(Key::Left, 'a') ? "back" : "next";
    }
    if (is(Key::Up, '+') || is(Key::Down, '-')) {
        return fmt::format("speed {}", replay.speed() * (is(Key::Up, '+') ? 2 : 0.5));
    }
    if (key == Key::Home || key == Key::End) {
        return fmt::format("{} {}", key == Key::Home ? "back" : "next", replay.record().events.size());
    }
    if (key == Key::Space) {
        return replay.isPlaying() ? "pause" : "go";
    }
    if (key == Key::Enter) {
        return "takeover";
    }
    return is(Key::Escape, 'q') ? "leave" : "";
}

Line replayKeys(const Replay& replay) {
    Line line;
    addKeyHint(line, "Space", replay.isPlaying() ? "pause" : "play");
    addKeyHint(line, "Left/Right", "step");
    addKeyHint(line, "+/-", "speed");
    if (replay.record().mode != Mode::Solo) {
        addKeyHint(line, "1-8", "follow");
    }
    addKeyHint(line, "Enter", "take over");
    addKeyHint(line, "q", "leave");
    return line;
}

}  // namespace warren::session
