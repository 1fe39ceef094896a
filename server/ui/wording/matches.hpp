// What is shown and said about a game being played, live or replayed.

#pragma once

#include <string>
#include <vector>

#include "server/game/kind.hpp"
#include "server/match/replay.hpp"
#include "server/match/run.hpp"
#include "server/rooms/seating.hpp"

namespace warren::ui {

constexpr int kUnlimitedWidth = 1'000'000;
constexpr std::string_view kKeyPrompt = "Enter input: ";

/// A match with its players' names.
struct MatchView {
    const match::Match* match = nullptr;
    const match::RunRecord* record = nullptr;
    /// For who is away. Null where that does not matter.
    const rooms::Seating* seating = nullptr;
};

/// Takes a `Run` or a `Replay`.
[[nodiscard]] MatchView viewOf(const auto& run, const rooms::Seating* seating = nullptr) {
    return {&run.match(), &run.record(), seating};
}

/// The game as that seat sees it. With several players, a status line lists them, wrapped at `width`.
void drawMatch(Frame& frame, const MatchView& view, match::Seat viewpoint, int width);
/// Puts as many seats on a line as fit in `width`.
void addSeats(std::vector<Line>& lines, const std::vector<std::pair<match::Seat, std::string>>& seats,
              int width);

/// What a transcript shows for an event.
struct Response {
    bool showsFrame = true;
    /// Whole lines, after the frame.
    std::string text{};
};

[[nodiscard]] Response responseTo(const match::Effect& effect, const game::Game& game);
[[nodiscard]] std::string describe(const match::News& news, const std::vector<std::string>& names);

/// How the game ended, in a sentence.
[[nodiscard]] std::string headlineOf(const MatchView& view);
/// That, and the standings.
[[nodiscard]] std::vector<Line> resultsOf(const MatchView& view);
/// A finished run's line in lists.
[[nodiscard]] std::string summaryOf(const match::Run& run);

[[nodiscard]] std::string captionOf(const match::Replay& replay);
/// The whole run, as print mode would have shown it.
void writeTranscript(const match::RunRecord& record, const game::TextWriter& write);

}  // namespace warren::ui
