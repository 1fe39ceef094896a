#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/controls.hpp"
#include "server/game/file/problems.hpp"

namespace warren::game {

/// One action, several times over. A route across a huge map is a few of these.
struct Stretch {
    Action action = Action::Unknown;
    long long count = 0;
};

using Route = std::vector<Stretch>;

void extend(Route& route, Action action, long long count = 1);

/// The route's first `count` actions.
[[nodiscard]] Route firstOf(const Route& route, long long count);

/// Removes and returns the first action of a route that has one.
Action takeFirst(Route& route);

/// Only `Optimal` and `Unwinnable` are claims, and both are proven.
enum class Verdict : std::uint8_t { Optimal, Winnable, Unwinnable, Unknown, NoSolver };

/// What a search found out about one level.
struct Solution {
    Verdict verdict = Verdict::Unknown;
    /// Wins with its last action; empty unless `wins()`.
    Route route;
    /// The route's moves, as the game counts them.
    long long cost = 0;
    /// No route wins in fewer.
    long long lowerBound = 0;
    /// Why it cannot be won, as warnings about its file.
    std::vector<Problem> obstacles;

    [[nodiscard]] bool wins() const { return verdict == Verdict::Optimal || verdict == Verdict::Winnable; }
    [[nodiscard]] bool isProven() const {
        return verdict == Verdict::Optimal || verdict == Verdict::Unwinnable;
    }
};

/// A whole game's verdict, cost and bound, from its levels'. It has no route.
[[nodiscard]] Solution totalOf(const std::vector<Solution>& levels);

/// "par 12 moves, proven optimal", and the like.
[[nodiscard]] std::string describe(const Solution& solution, std::string_view unit);

}  // namespace warren::game
