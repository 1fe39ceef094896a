#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/geometry.hpp"

namespace warren::game::orbs {

enum class Feature : std::uint8_t { Floor, Solid, Enemy, Orb, Item, Start };

/// A board while it is being made, with one thing on each cell.
class Sketch {
public:
    explicit Sketch(Size size) : size_{size}, features_(size.area(), Feature::Floor) {}

    [[nodiscard]] Size size() const { return size_; }
    /// `Solid` beyond the border.
    [[nodiscard]] Feature at(Point cell) const {
        return contains(cell) ? features_[indexOf(cell)] : Feature::Solid;
    }
    /// In reading order.
    [[nodiscard]] std::vector<Point> cellsOf(Feature feature) const;
    /// True if `area` and the cells around it are floor, so that what is put there can be walked round.
    [[nodiscard]] bool hasRoomAround(Rect area) const;

    /// These two leave buildings as they are, and are clipped to the board.
    void put(Point cell, Feature feature);
    void fill(Rect area, Feature feature);
    /// The building must be on the board, and clear of the others.
    void build(Point corner);

    /// As a board's file has it.
    [[nodiscard]] std::string text() const;

private:
    [[nodiscard]] bool contains(Point cell) const { return Rect{{}, size_}.contains(cell); }
    [[nodiscard]] std::size_t indexOf(Point cell) const {
        return Size{cell.y, size_.width}.area() + static_cast<std::size_t>(cell.x);
    }

    Size size_;
    std::vector<Feature> features_;
    std::vector<Point> buildings_;
};

}  // namespace warren::game::orbs
