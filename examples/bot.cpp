// A Warren bot for both games. It walks to the nearest item or orb. docs/bots.md says how to run it.
//
//   sudo apt-get install nlohmann-json3-dev
//   g++ -std=c++20 -O2 bot.cpp -o bot

#include <array>
#include <exception>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <queue>
#include <set>
#include <string>
#include <string_view>

namespace {

using Json = nlohmann::json;

/// An orbs board is segment 0.
struct Cell {
    int segment = 0;
    int y = 0;
    int x = 0;

    friend auto operator<=>(const Cell&, const Cell&) = default;
};

struct Step {
    std::string_view name;
    int down = 0;
    int right = 0;
};

constexpr std::array<Step, 4> kSteps{{{"up", -1, 0}, {"right", 0, 1}, {"down", 1, 0}, {"left", 0, -1}}};

Cell cellOf(const Json& thing) {
    return {thing.value("segment", 0), thing.at("y"), thing.at("x")};
}

std::set<Cell> cellsOf(const Json& message, const char* list) {
    std::set<Cell> cells;
    for (const Json& thing : message.value(list, Json::array())) {
        cells.insert(cellOf(thing));
    }
    return cells;
}

/// What does not change in a level.
struct Level {
    std::set<Cell> floor;
    /// Where a step into each portal lands.
    std::map<Cell, Cell> portals;
    bool rivalsBlock = false;
};

Level levelOf(const Json& message) {
    Level level;
    level.rivalsBlock = message.at("mode") == "versus";
    const int wall = message.at("kind") == "portals" ? 1 : 0;
    for (const Json& size : message.value("segments", Json::array({message}))) {
        for (int y = wall; y < size.at("height").get<int>() - wall; ++y) {
            for (int x = wall; x < size.at("width").get<int>() - wall; ++x) {
                level.floor.insert({size.value("segment", 0), y, x});
            }
        }
    }
    for (const Cell corner : cellsOf(message, "buildings")) {
        for (int i = 0; i < 4 * 6; ++i) {
            level.floor.erase({corner.segment, corner.y + (i / 6), corner.x + (i % 6)});
        }
    }
    for (const Json& end : message.value("portals", Json::array())) {
        level.portals[cellOf(end)] = {end.at("to_segment"), end.at("to_y"), end.at("to_x")};
    }
    return level;
}

// A breadth-first search.
std::string_view wayToNearestGoal(const Level& level, const Json& state) {
    struct Visit {
        Cell cell;
        /// The first step that leads there.
        std::string_view first;
        int steps = 0;
    };
    const Json& you = state.at("you");
    const int power = you.value("power", 0);
    const std::set<Cell> enemies = cellsOf(state, "enemies");
    std::set<Cell> goals = cellsOf(state, "items");
    goals.merge(cellsOf(state, "orbs"));
    std::set<Cell> seen = level.rivalsBlock ? cellsOf(state, "rivals") : std::set<Cell>{};
    seen.insert(cellOf(you));

    std::string_view way = "up";
    for (std::queue<Visit> queue{{{cellOf(you), "", 0}}}; !queue.empty(); queue.pop()) {
        const auto [here, first, steps] = queue.front();
        way = first.empty() ? way : first;
        if (!first.empty() && goals.contains(here)) {
            break;
        }
        for (const Step& step : kSteps) {
            Cell cell{here.segment, here.y + step.down, here.x + step.right};
            cell = level.portals.contains(cell) ? level.portals.at(cell) : cell;
            const bool isSafe = !enemies.contains(cell) || power > steps + 1;
            if (level.floor.contains(cell) && isSafe && seen.insert(cell).second) {
                queue.push({cell, first.empty() ? step.name : first, steps + 1});
            }
        }
    }
    return way;
}

std::string_view choose(const Level& level, const Json& state) {
    const std::string_view way = wayToNearestGoal(level, state);
    // In portals, up steps forward, and right turns.
    if (const Json& you = state.at("you"); you.contains("facing")) {
        return you.at("facing") == way ? "up" : "right";
    }
    return way;
}

}  // namespace

int main() try {
    std::ios::sync_with_stdio(false);
    Level level;
    for (std::string line; std::getline(std::cin, line);) {
        const Json message = Json::parse(line);
        if (message.at("type") == "level") {
            level = levelOf(message);
        } else if (message.at("type") == "state" && message.at("outcome") == "playing") {
            std::cout << Json{{"move", choose(level, message)}} << '\n' << std::flush;
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
