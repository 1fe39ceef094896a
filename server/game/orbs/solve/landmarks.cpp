#include "server/game/orbs/solve/landmarks.hpp"

namespace warren::game::orbs {

std::vector<Landmark> landmarksOf(const Maze& maze, Spot start, int power) {
    std::map<Spot, Landmark> bySpot;
    for (std::size_t i = 0; i < maze.items().size(); ++i) {
        bySpot[maze.items()[i]].item = bitOf(i);
    }
    for (std::size_t i = 0; i < maze.orbs().size(); ++i) {
        bySpot[maze.orbs()[i]].orb = bitOf(i);
        for (const Spot enemy : maze.preyOf(maze.orbs()[i])) {
            bySpot[enemy].hunters |= bitOf(i);
        }
    }
    for (const Spot enemy : Flood{maze}.preyAround(start, power)) {
        bySpot[enemy].hunters |= kStartingPower;
    }
    std::vector<Landmark> landmarks{{.spot = start}};
    for (auto& [spot, landmark] : bySpot) {
        landmark.spot = spot;
        landmarks.push_back(landmark);
    }
    return landmarks;
}

}  // namespace warren::game::orbs
