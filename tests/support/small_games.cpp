#include "tests/support/small_games.hpp"

#include <fmt/core.h>

#include <deque>
#include <set>
#include <tuple>
#include <utility>

namespace warren::test {

std::string smallBoard(game::Random& random) {
    const Size size{random.between(1, 6), random.between(4, 12)};
    const auto cell = [&] {
        return fmt::format("{} {}\n", random.between(0, size.height - 1), random.between(0, size.width - 1));
    };
    std::string text = fmt::format("{} {}\n\nA B ", size.height, size.width) + cell();
    if (size.height >= 4 && size.width >= 8 && !random.oneIn(3)) {
        text +=
            fmt::format("B {} {}\n", random.between(0, size.height - 4), random.between(0, size.width - 6));
    }
    // Columns of enemies make the orbs matter.
    for (int columns = random.between(0, 2); columns > 0; --columns) {
        const int x = random.between(0, size.width - 1);
        for (int y = 0; y < size.height; ++y) {
            text += fmt::format("E {} {}\n", y, x);
        }
    }
    for (const auto& [tag, least, most] : {std::tuple{"I ", 1, 4}, {"P ", 0, 3}, {"E ", 0, 5}}) {
        for (int count = random.between(least, most); count > 0; --count) {
            text += tag + cell();
        }
    }
    return text;
}

std::string smallLevel(game::Random& random) {
    std::vector<Size> sizes(static_cast<std::size_t>(random.between(1, 3)));
    std::string text;
    std::vector<std::string> walls;
    for (Size& size : sizes) {
        const auto id = &size - sizes.data();
        size = random.oneIn(6) ? Size{3, 3} : Size{random.between(3, 12), random.between(3, 16)};
        text += fmt::format("M {} {}\n", size.height, size.width);
        for (int count = random.between(0, 2); count > 0 && size.height >= 6 && size.width >= 8; --count) {
            text += fmt::format("B {} {} {}\n", id, random.between(1, size.height - 5),
                                random.between(1, size.width - 7));
        }
        for (const char* side : {"up", "down", "left", "right"}) {
            walls.insert(walls.begin() + random.between(0, static_cast<int>(walls.size())),
                         fmt::format("{} {}", id, side));
        }
    }
    for (std::size_t i = 0; i < walls.size(); i += 2) {
        text += random.oneIn(3) ? "" : fmt::format("P {} {}\n", walls[i], walls[i + 1]);
    }
    const auto place = [&](char between) {
        const auto id = static_cast<std::size_t>(random.between(0, static_cast<int>(sizes.size()) - 1));
        return fmt::format("{}{}{} {}\n", id, between, random.between(1, sizes[id].height - 2),
                           random.between(1, sizes[id].width - 2));
    };
    for (int count = random.between(1, 5); count > 0; --count) {
        text += "I " + place(' ');
    }
    return place('\n') + "up\n" + text + fmt::format("N {}\n", random.between(5, 45));
}

std::optional<long long> fewestKeys(const game::orbs::Field& field, const game::orbs::Player& player) {
    std::deque<std::tuple<game::orbs::Field, game::orbs::Player, long long>> queue{{field, player, 0}};
    std::set<std::tuple<Point, int, std::uint64_t>> seen;
    for (; !queue.empty(); queue.pop_front()) {
        for (const game::Direction direction : game::kDirections) {
            auto [nextField, nextPlayer, keys] = queue.front();
            nextField.move(nextPlayer, direction);
            if (nextField.itemsLeft() == 0) {
                return keys + 1;
            }
            std::uint64_t cleared = 0;
            for (std::size_t i = 0; i < field.board().things.size(); ++i) {
                cleared = (cleared * 2) + (nextField.isCleared(i) ? 1 : 0);
            }
            if (!nextPlayer.dead && seen.emplace(nextPlayer.position, nextPlayer.power, cleared).second) {
                queue.emplace_back(nextField, nextPlayer, keys + 1);
            }
        }
    }
    return std::nullopt;
}

std::optional<long long> fewestMoves(const game::portals::Attempt& from, const game::portals::Pose& start) {
    const game::portals::Level& level = from.level();
    std::deque<std::pair<game::portals::Attempt, game::portals::Pose>> queue{{from, start}};
    std::set<std::tuple<int, Point, std::uint64_t>> seen;
    for (; !queue.empty() && queue.front().first.movesLeft() > 0; queue.pop_front()) {
        for (const game::Direction direction : game::kDirections) {
            auto [attempt, pose] = queue.front();
            pose.facing = direction;
            const bool moved = attempt.stepForward(pose);
            if (attempt.itemsLeft() == 0) {
                return from.movesLeft() - attempt.movesLeft();
            }
            std::uint64_t taken = 0;
            for (std::size_t id = 0; std::cmp_less(id, level.itemCount); ++id) {
                taken = (taken * 2) + (attempt.isTaken({id}) ? 1 : 0);
            }
            if (moved && seen.emplace(pose.segment, pose.position, taken).second) {
                queue.emplace_back(attempt, pose);
            }
        }
    }
    return std::nullopt;
}

}  // namespace warren::test
