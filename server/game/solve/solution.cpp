#include "server/game/solve/solution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"

namespace warren::game {

void extend(Route& route, Action action, long long count) {
    if (route.empty() || route.back().action != action) {
        route.push_back({action, 0});
    }
    route.back().count += count;
}

Route firstOf(const Route& route, long long count) {
    Route start;
    for (auto stretch = route.begin(); stretch != route.end() && count > 0; count -= stretch++->count) {
        start.push_back({stretch->action, std::min(stretch->count, count)});
    }
    return start;
}

Action takeFirst(Route& route) {
    const Action action = route.front().action;
    if (--route.front().count == 0) {
        route.erase(route.begin());
    }
    return action;
}

Solution totalOf(const std::vector<Solution>& levels) {
    Solution total;
    total.verdict = Verdict::Optimal;
    for (const Verdict worse :
         {Verdict::Winnable, Verdict::Unknown, Verdict::Unwinnable, Verdict::NoSolver}) {
        if (std::ranges::find(levels, worse, &Solution::verdict) != levels.end()) {
            total.verdict = worse;
        }
    }
    for (const Solution& level : levels) {
        total.cost += level.cost;
        total.lowerBound += level.lowerBound;
    }
    return total;
}

std::string describe(const Solution& solution, std::string_view unit) {
    const long long gap = solution.cost - solution.lowerBound;
    switch (solution.verdict) {
        case Verdict::Optimal: return fmt::format("par {}, proven optimal", counted(solution.cost, unit));
        case Verdict::Winnable:
            return fmt::format("best route found {}, {} ({:.1f}%) above the lower bound of {}",
                               counted(solution.cost, unit), gap,
                               100.0 * static_cast<double>(gap) / static_cast<double>(solution.lowerBound),
                               solution.lowerBound);
        case Verdict::Unwinnable: return "cannot be won";
        case Verdict::NoSolver: return "no par, as this kind of game has no solver";
        case Verdict::Unknown: break;
    }
    return fmt::format("gave up without a winning route; the lower bound is {}",
                       counted(solution.lowerBound, unit));
}

}  // namespace warren::game
