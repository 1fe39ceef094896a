#include "server/game/orbs/edit/analyse.hpp"

#include <algorithm>
#include <deque>

#include "common/text.hpp"
#include "server/game/orbs/rules.hpp"
#include "server/game/orbs/shared_board.hpp"
#include "server/game/orbs/solve/solve.hpp"

namespace warren::game::orbs {
namespace {

// An orb counts as used only if an enemy is eaten on its power.
void traceRoute(const Board& board, Route route, Analysis& analysis) {
    Field field{board};
    Player player{.position = board.start};
    std::set<Point> used;
    Point lastOrb;
    for (std::size_t steps = 0; !route.empty() && steps < Analysis::kLongestTrace; ++steps) {
        const Direction direction = directionOf(takeFirst(route));
        const Point next = player.position + offsetOf(direction);
        const Things met = board.isOpen(next) ? field.thingsAt(next).value_or(Things{}) : Things{};
        lastOrb = met.orb ? next : lastOrb;
        if (met.enemy) {
            used.insert(lastOrb);
        }
        field.move(player, direction);
        analysis.route.insert({0, 0, player.position});
    }
    for (const auto& [where, things] : board.things) {
        if (things.orb && route.empty() && !used.contains(where)) {
            analysis.unused.push_back({0, 0, where});
        }
    }
    analysis.unusedWords = analysis.unused.empty() ? "" : counted(std::ssize(analysis.unused), "orb");
}

// On foot, and round the enemies.
SeatStart measureStart(const Field& field, Point start) {
    const Board& board = field.board();
    SeatStart measured{start, {}, {}, {}};
    std::vector<bool> isSeen(board.size.area());
    long long sum = 0;
    long long items = 0;
    std::deque<std::pair<Point, int>> queue{{start, 0}};
    for (; !queue.empty(); queue.pop_front()) {
        const auto [cell, steps] = queue.front();
        const std::size_t index = Size{cell.y, board.size.width}.area() + static_cast<std::size_t>(cell.x);
        if (!board.isOpen(cell) || isSeen[index]) {
            continue;
        }
        isSeen[index] = true;
        const Things things = field.thingsAt(cell).value_or(Things{});
        if (things.enemy) {
            continue;
        }
        if (things.item) {
            measured.toItem = measured.toItem.value_or(steps);
            sum += steps;
            ++items;
            measured.toAllItems = static_cast<int>((sum + (items / 2)) / items);
        }
        if (things.orb) {
            measured.toPower = measured.toPower.value_or(steps);
        }
        for (const Direction direction : kDirections) {
            queue.emplace_back(cell + offsetOf(direction), steps + 1);
        }
    }
    return measured;
}

}  // namespace

Analysis analyseBoard(const Board& board, SearchBudget& budget) {
    Analysis analysis;
    const Field field{board};
    for (const Point start : versusStartsOf(board)) {
        if (budget.spend(board.size.area())) {
            analysis.starts.push_back(measureStart(field, start));
        }
    }
    if (budget.isSpent()) {
        analysis.starts.clear();
    }
    Solution solution = solveBoard(field, {.position = board.start}, budget);
    std::set<int> lines;
    std::ranges::transform(solution.obstacles, std::inserter(lines, lines.end()), &Problem::line);
    for (const auto& [where, things] : board.things) {
        if (things.item && lines.contains(things.itemLine)) {
            analysis.shutOff.push_back({0, 0, where});
        }
    }
    if (solution.wins()) {
        traceRoute(board, std::move(solution.route), analysis);
    }
    analysis.solution = {solution.verdict, {}, solution.cost, solution.lowerBound, {}};
    return analysis;
}

}  // namespace warren::game::orbs
