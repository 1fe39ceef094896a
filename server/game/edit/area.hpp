#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/buildings.hpp"

namespace warren::game {

/// What can be placed. The tag is that of its lines in a file.
struct Tool {
    char tag = ' ';
    std::string_view name;
    Cell symbol;
    /// It needs two places, and is placed by `Draft::join`.
    bool joinsTwo = false;

    static constexpr char kBuilding = 'B';
    static constexpr char kItem = 'I';
    static constexpr char kStart = 'S';

    [[nodiscard]] Size size() const { return tag == kBuilding ? kBuildingSize : Size{1, 1}; }
};

/// Something that has been placed. A building's cell is its top left one.
struct Piece {
    Point cell;
    char tag = ' ';

    friend auto operator<=>(const Piece&, const Piece&) = default;
};

/// Throws a `Refusal` with that sentence.
[[noreturn]] void refuseEdit(std::string why);

/// From an answer such as "10 20" or "10x20". Throws `Refusal`.
[[nodiscard]] Size sizeIn(std::string_view answer, int least, int most);

/// One map being edited. A change that cannot be made throws `Refusal`, and changes nothing.
class Area {
public:
    /// `wall` is how many cells of each side are no floor. A file may have things on top of each other,
    /// and they stay so.
    Area(Size size, int wall, std::vector<Piece> pieces = {}, const Buildings& buildings = {});

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Rect floor() const { return floorOf(size_); }
    /// In reading order, and without the buildings.
    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
    /// Their corners. A later one is drawn over an earlier one.
    [[nodiscard]] const std::vector<Point>& buildings() const { return buildings_; }
    [[nodiscard]] std::optional<Point> find(char tag) const;
    /// The one that is seen there.
    [[nodiscard]] std::optional<Piece> at(Point cell) const;

    /// It replaces a thing of one cell, and a start moves. False if it was there already.
    bool place(char tag, Point cell);
    /// False if nothing was there.
    bool erase(Point cell);
    /// `from` is any cell of the thing.
    void move(Point from, Point to);
    void removeStart();
    /// At the bottom and the right. Returns a sentence that counts what has been cut off.
    std::string resize(Size size);

    /// Of things on one cell, that of the last tool shows.
    void draw(Grid& grid, std::span<const Tool> tools) const;

    friend bool operator==(const Area&, const Area&) = default;

private:
    [[nodiscard]] Rect floorOf(Size size) const {
        return {{wall_, wall_}, {size.height - (2 * wall_), size.width - (2 * wall_)}};
    }
    [[nodiscard]] std::span<const Piece> piecesAt(Point cell) const;
    void checkRoomForBuilding(Point corner) const;

    Size size_;
    int wall_;
    std::vector<Piece> pieces_;
    std::vector<Point> buildings_;
};

}  // namespace warren::game
