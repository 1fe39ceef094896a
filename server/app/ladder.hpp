#pragma once

#include <algorithm>

#include "server/match/solo_match.hpp"

namespace warren::app {

/// How many rungs up a ladder puzzle's ending, or giving it up, takes its player; down if negative.
[[nodiscard]] inline int climbAfter(const match::SoloMatch& solo, long long par) {
    const long long moves = solo.play().state().moves;
    if (!solo.isWon()) {
        return moves == 0 ? 0 : -1;
    }
    if (2 * moves > 3 * par) {
        return -1;
    }
    if (solo.wasAssisted()) {
        return 0;
    }
    if (moves == par) {
        return 2;
    }
    return moves - par <= std::max(par / 5, 2LL) ? 1 : 0;
}

}  // namespace warren::app
