#include "server/game/edit/area.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::game {

void refuseEdit(std::string why) {
    throw Refusal{Reason::CannotEdit, {std::move(why)}};
}

Size sizeIn(std::string_view answer, int least, int most) {
    std::string text = lowered(answer);
    std::ranges::replace_if(text, [](char each) { return std::string_view{"x,*by"}.find(each) < 5; }, ' ');
    std::string_view rest = trim(text);
    const Size size{parseNumber<int>(takeWord(rest)).value_or(0),
                    parseNumber<int>(takeWord(rest)).value_or(0)};
    if (!rest.empty() || std::min(size.height, size.width) < least ||
        std::max(size.height, size.width) > most) {
        refuseEdit(fmt::format("Give rows and columns, each from {} to {}, such as: 9 15", least, most));
    }
    return size;
}

Area::Area(Size size, int wall, std::vector<Piece> pieces, const Buildings& buildings)
    : size_{size}, wall_{wall}, pieces_{std::move(pieces)} {
    std::ranges::sort(pieces_);
    for (const Building& building : buildings.touching(floor())) {
        buildings_.push_back(building.corner);
    }
}

std::optional<Point> Area::find(char tag) const {
    const auto found = std::ranges::find(pieces_, tag, &Piece::tag);
    return found == pieces_.end() ? std::nullopt : std::optional{found->cell};
}

std::optional<Piece> Area::at(Point cell) const {
    for (std::size_t index = buildings_.size(); index-- > 0;) {
        if (Rect{buildings_[index], kBuildingSize}.contains(cell)) {
            return Piece{buildings_[index], Tool::kBuilding};
        }
    }
    const std::span<const Piece> here = piecesAt(cell);
    return here.empty() ? std::nullopt : std::optional{here.back()};
}

bool Area::place(char tag, Point cell) {
    const Piece piece{cell, tag};
    const std::optional<Piece> there = at(cell);
    if (there == piece) {
        return false;
    }
    if (!floor().contains(cell)) {
        refuseEdit(wall_ > 0 ? "That is a wall. Things go on the floor inside it."
                             : "That is off the board.");
    }
    if (tag == Tool::kBuilding) {
        checkRoomForBuilding(cell);
        buildings_.push_back(cell);
        return true;
    }
    if (there && (there->tag == Tool::kBuilding || there->tag == Tool::kStart)) {
        refuseEdit(there->tag == Tool::kBuilding ? "A building is in the way."
                                                 : "The start is there. Move it first.");
    }
    std::erase_if(pieces_, [piece](const Piece& old) {
        return old.cell == piece.cell || (piece.tag == Tool::kStart && old.tag == Tool::kStart);
    });
    pieces_.insert(std::ranges::lower_bound(pieces_, piece), piece);
    return true;
}

bool Area::erase(Point cell) {
    const std::optional<Piece> there = at(cell);
    if (there && there->tag == Tool::kStart) {
        refuseEdit("A level needs its start. Move it instead.");
    }
    if (there && there->tag == Tool::kBuilding) {
        std::erase(buildings_, there->cell);
    } else if (there) {
        std::erase_if(pieces_, [cell](const Piece& piece) { return piece.cell == cell; });
    }
    return there.has_value();
}

void Area::move(Point from, Point to) {
    const std::optional<Piece> piece = at(from);
    if (!piece) {
        refuseEdit("There is nothing here to move.");
    }
    Area moved = *this;
    piece->tag == Tool::kBuilding ? std::erase(moved.buildings_, piece->cell)
                                  : std::erase(moved.pieces_, *piece);
    const Point corner = to - (from - piece->cell);
    if (piece->tag != Tool::kBuilding && !moved.piecesAt(corner).empty() && from != to) {
        refuseEdit("Something is there already.");
    }
    if (piece->tag == Tool::kBuilding) {
        moved.checkRoomForBuilding(corner);
    }
    moved.place(piece->tag, corner);
    *this = std::move(moved);
}

void Area::removeStart() {
    std::erase_if(pieces_, [](const Piece& piece) { return piece.tag == Tool::kStart; });
}

std::string Area::resize(Size size) {
    const Rect kept = floorOf(size);
    if (const std::optional<Point> start = find(Tool::kStart); start && !kept.contains(*start)) {
        refuseEdit(fmt::format("That would cut off the start, at {} {}. Move it first.", start->y, start->x));
    }
    size_ = size;
    const std::size_t lost =
        std::erase_if(pieces_, [kept](const Piece& piece) { return !kept.contains(piece.cell); }) +
        std::erase_if(buildings_, [kept](Point corner) {
            return kept.overlap({corner, kBuildingSize}).size != kBuildingSize;
        });
    return lost == 0 ? ""
                     : fmt::format("That has cut off {}. Undo brings everything back.",
                                   counted(static_cast<long long>(lost), "thing"));
}

void Area::draw(Grid& grid, std::span<const Tool> tools) const {
    const auto put = grid.putter();
    for (const Tool& tool : tools) {
        for (const Piece& piece : pieces_) {
            if (piece.tag == tool.tag) {
                put(piece.cell, tool.symbol);
            }
        }
    }
    const Cell wall = std::ranges::find(tools, Tool::kBuilding, &Tool::tag)->symbol;
    for (const Point corner : buildings_) {
        grid.fill({corner, kBuildingSize}, wall);
        grid.fill({corner + kDoorway.corner, kDoorway.size}, kDoor);
    }
}

std::span<const Piece> Area::piecesAt(Point cell) const {
    const auto found = std::ranges::equal_range(pieces_, cell, {}, &Piece::cell);
    return {found.begin(), found.end()};
}

void Area::checkRoomForBuilding(Point corner) const {
    const Rect wanted{corner, kBuildingSize};
    if (floor().overlap(wanted) != wanted) {
        refuseEdit("A building needs 4 rows and 6 columns of floor, from its top left corner.");
    }
    if (std::ranges::any_of(buildings_, [wanted](Point other) {
            return wanted.overlap({other, kBuildingSize}).size != Size{};
        })) {
        refuseEdit("Another building is in the way.");
    }
    for (Point row = corner; row.y < wanted.bottom(); ++row.y) {
        if (const auto piece = std::ranges::lower_bound(pieces_, row, {}, &Piece::cell);
            piece != pieces_.end() && wanted.contains(piece->cell)) {
            refuseEdit(fmt::format("The building would cover {} at {} {}. Move that first.",
                                   piece->tag == Tool::kStart ? "the start" : "what is", piece->cell.y,
                                   piece->cell.x));
        }
    }
}

}  // namespace warren::game
