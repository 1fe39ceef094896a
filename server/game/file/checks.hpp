#pragma once

#include "server/game/buildings.hpp"
#include "server/game/file/parser.hpp"

// The checks that the games' files have in common.

namespace warren::game {

constexpr std::size_t kMostItems = 100'000;

void checkStart(Parser& parser, int line, Point start, const Buildings& buildings);

/// Warns of each of `listed` that repeats or overlaps an earlier one. `buildings` was made from them.
void checkOverlaps(Parser& parser, const std::vector<Building>& listed, const Buildings& buildings);

void warnOfRepeat(Parser& parser, int line, std::string_view thing, int earlierLine);

/// Stops the reading if the thing on `line`, which is number `count` of its kind, is one too many.
void checkCount(Parser& parser, int line, std::size_t count, std::size_t limit, std::string_view things);

}  // namespace warren::game
