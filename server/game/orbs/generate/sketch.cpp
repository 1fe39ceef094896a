#include "server/game/orbs/generate/sketch.hpp"

#include <fmt/core.h>

#include "server/game/buildings.hpp"

namespace warren::game::orbs {

std::vector<Point> Sketch::cellsOf(Feature feature) const {
    std::vector<Point> cells;
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            if (at({y, x}) == feature) {
                cells.push_back({y, x});
            }
        }
    }
    return cells;
}

bool Sketch::hasRoomAround(Rect area) const {
    for (int y = area.corner.y - 1; y <= area.bottom(); ++y) {
        for (int x = area.corner.x - 1; x <= area.right(); ++x) {
            if (at({y, x}) != Feature::Floor) {
                return false;
            }
        }
    }
    return true;
}

void Sketch::put(Point cell, Feature feature) {
    if (at(cell) != Feature::Solid) {
        features_[indexOf(cell)] = feature;
    }
}

void Sketch::fill(Rect area, Feature feature) {
    for (int y = area.corner.y; y < area.bottom(); ++y) {
        for (int x = area.corner.x; x < area.right(); ++x) {
            put({y, x}, feature);
        }
    }
}

void Sketch::build(Point corner) {
    buildings_.push_back(corner);
    fill({corner, kBuildingSize}, Feature::Solid);
}

std::string Sketch::text() const {
    std::string text = fmt::format("{} {}\na d w s q\n", size_.height, size_.width);
    const auto list = [&](std::string_view tag, const std::vector<Point>& cells) {
        for (const Point cell : cells) {
            text += fmt::format("{} {} {}\n", tag, cell.y, cell.x);
        }
    };
    list("o O", cellsOf(Feature::Start));
    list("B", buildings_);
    list("I", cellsOf(Feature::Item));
    list("P", cellsOf(Feature::Orb));
    list("E", cellsOf(Feature::Enemy));
    return text;
}

}  // namespace warren::game::orbs
