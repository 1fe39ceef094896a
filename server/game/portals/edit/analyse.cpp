#include "server/game/portals/edit/analyse.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/portals/solve/solve.hpp"

namespace warren::game::portals {
namespace {

void traceLevelRoute(const Level& level, std::size_t number, Route route, Analysis& analysis) {
    Pose pose = level.start;
    std::set<std::pair<int, Direction>> entered;
    for (std::size_t steps = 0; !route.empty() && steps < Analysis::kLongestTrace; ++steps) {
        if (const Action action = takeFirst(route); action != Action::Up) {
            pose.facing = action == Action::Left ? turnedLeft(pose.facing) : turnedRight(pose.facing);
            continue;
        }
        if (pose.position == level.segment(pose.segment).doorstep(pose.facing)) {
            entered.emplace(pose.segment, pose.facing);
        }
        pose = stepFrom(level, pose).value_or(pose);
        analysis.route.insert({number, pose.segment, pose.position});
    }
    for (int id = 0; id < std::ssize(level.segments) && route.empty(); ++id) {
        for (const Direction side : kDirections) {
            if (const std::optional<Wall>& far = level.segment(id).portal(side);
                far && !entered.contains({id, side}) && !entered.contains({far->segment, far->side})) {
                analysis.unused.push_back({number, id, level.segment(id).portalCell(side)});
            }
        }
    }
    analysis.unusedWords = analysis.unused.empty() ? "" : counted(std::ssize(analysis.unused) / 2, "portal");
}

}  // namespace

Analysis analyseLevel(const Level& level, std::size_t number, SearchBudget& budget) {
    Analysis analysis;
    Solution solution = solveLevel(Attempt{level}, level.start, budget);
    std::set<int> lines;
    std::ranges::transform(solution.obstacles, std::inserter(lines, lines.end()), &Problem::line);
    for (int id = 0; id < std::ssize(level.segments); ++id) {
        for (const auto& [where, item] : level.segment(id).items) {
            if (lines.contains(item.line)) {
                analysis.shutOff.push_back({number, id, where});
            }
        }
    }
    if (solution.wins()) {
        traceLevelRoute(level, number, std::move(solution.route), analysis);
    }
    analysis.solution = {solution.verdict, {}, solution.cost, solution.lowerBound, {}};
    return analysis;
}

}  // namespace warren::game::portals
