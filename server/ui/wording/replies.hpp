#pragma once

#include <string>

#include "server/app/app.hpp"

namespace warren::ui {

/// Whole lines; empty where there is nothing to say.
[[nodiscard]] std::string describe(const app::Reply& reply, const app::Visitor& asker);

[[nodiscard]] std::vector<Line> linesOf(const app::People& people, const players::Players& players);
/// "Scores for moat: par 42 keys", with as much as is known yet.
[[nodiscard]] std::string headingOf(const app::ScoreTable& table, app::App& app);
[[nodiscard]] std::string rowOf(const app::ScoreTable& table, std::size_t index);

constexpr std::string_view kNoScores = "Nobody has won it yet.";
constexpr std::string_view kNoRuns = "No run has been finished yet.";

}  // namespace warren::ui
