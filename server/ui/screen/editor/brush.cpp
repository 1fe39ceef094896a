#include "server/ui/screen/editor/brush.hpp"

#include <fmt/core.h>

#include <cmath>

#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::vector<Point> cellsBetween(Point from, Point to) {
    // So that one key cannot hold the game thread.
    constexpr int kLongest = 200;
    const Point way = to - from;
    const int steps = std::max(std::abs(way.y), std::abs(way.x));
    if (steps >= kLongest) {
        game::refuseEdit(fmt::format("A line has at most {} cells.", kLongest));
    }
    std::vector<Point> cells{from};
    for (int step = 1; step <= steps; ++step) {
        const auto part = [&](int whole) {
            return static_cast<int>(std::lround(1.0 * whole * step / steps));
        };
        cells.push_back(from + Point{part(way.y), part(way.x)});
    }
    return cells;
}

std::vector<Point> imagesOf(Point corner, Size thing, Size map, Brush::Mirror mirror) {
    const Point far{map.height - thing.height - corner.y, map.width - thing.width - corner.x};
    std::vector<Point> images{corner, {corner.y, far.x}, {far.y, corner.x}, far};
    images.resize(std::size_t{1} << static_cast<unsigned>(mirror));
    return images;
}

}  // namespace

std::unique_ptr<game::Draft> Brush::preview() const {
    if (pending_ == Pending::Nothing) {
        return nullptr;
    }
    std::unique_ptr<game::Draft> draft = editor_->draft().clone();
    try {
        finishIn(*draft);
    } catch (const Refusal&) {
        return nullptr;
    }
    return draft;
}

void Brush::choose(Mode mode, std::optional<std::size_t> tool) {
    mode_ = mode;
    tool_ = tool.value_or(tool_);
    const bool drawsRows = mode == Mode::Erase || (mode == Mode::Place && !this->tool().joinsTwo &&
                                                   this->tool().tag != game::Tool::kStart);
    pending_ = pending_ == Pending::Row && drawsRows ? Pending::Row : Pending::Nothing;
}

void Brush::cycleMirror() {
    mirror_ = static_cast<Mirror>((static_cast<int>(mirror_) + 1) % 3);
}

void Brush::beginRow() {
    pending_ = Pending::Row;
    anchor_ = editor_->cursor();
    choose(mode_);
    if (pending_ != Pending::Row) {
        game::refuseEdit("That draws no line. Choose something else to place first.");
    }
}

void Brush::beginMove() {
    cancel();
    anchor_ = editor_->cursor();
    if (!editor_->draft().canMove(anchor_)) {
        game::refuseEdit("There is nothing here to move.");
    }
    pending_ = Pending::Move;
}

std::string Brush::press(Point cell) {
    editor_->moveTo(editor_->cursor().at(cell));
    isDown_ = pending_ == Pending::Nothing;
    hasStrokeChanged_ = false;
    return use();
}

std::string Brush::drag(Point cell) {
    if (!isDown_) {
        return "";
    }
    const game::Place last = editor_->cursor();
    editor_->moveTo(last.at(cell));
    if (editor_->cursor() == last || pending_ != Pending::Nothing || mode_ == Mode::Move ||
        (mode_ == Mode::Place && tool().joinsTwo)) {
        return "";
    }
    const bool isStart = mode_ == Mode::Place && tool().tag == game::Tool::kStart;
    return paintToCursor(mode_, isStart ? editor_->cursor() : last,
                         hasStrokeChanged_ ? app::Editor::Step::SameAsLast : app::Editor::Step::New);
}

// After a tap, what is pending waits for a second tap.
std::string Brush::release() {
    return std::exchange(isDown_, false) && pending_ != Pending::Nothing && anchor_ != editor_->cursor()
               ? use()
               : "";
}

std::string Brush::useAs(Mode mode) {
    const game::Place cursor = editor_->cursor();
    if (pending_ == Pending::Row) {
        cancel();
        return paintToCursor(mode, anchor_, app::Editor::Step::New);
    }
    if (pending_ != Pending::Nothing && mode == mode_) {
        editor_->change([this](game::Draft& draft, game::Place& at) {
            if (pending_ == Pending::Move && anchor_ == at) {
                return false;
            }
            finishIn(draft);
            return true;
        });
        cancel();
        return "";
    }
    cancel();
    if (mode == Mode::Move) {
        beginMove();
    } else if (mode == Mode::Place && tool().joinsTwo) {
        editor_->draft().checkEnd(cursor);
        anchor_ = cursor;
        pending_ = Pending::Join;
    } else {
        return paintToCursor(mode, cursor, app::Editor::Step::New);
    }
    return "";
}

Brush::Painted Brush::paint(game::Draft& draft, Mode mode, const game::Place& from, Point to) const {
    const bool erases = mode == Mode::Erase;
    const Mirror mirror = !erases && tool().tag == game::Tool::kStart ? Mirror::Off : mirror_;
    const Size thing = erases ? Size{1, 1} : tool().size();
    Painted painted;
    std::optional<Point> last;
    for (const Point cell : cellsBetween(from.cell, to)) {
        // Large things stand side by side.
        if (last && std::abs(cell.y - last->y) < thing.height && std::abs(cell.x - last->x) < thing.width) {
            continue;
        }
        last = cell;
        for (const Point image : imagesOf(cell, thing, draft.area(from).size(), mirror)) {
            try {
                painted.hasChanged |=
                    erases ? draft.erase(from.at(image)) : draft.place(tool(), from.at(image));
            } catch (const Refusal& refusal) {
                painted.refusal = painted.refusal.value_or(refusal);
            }
        }
    }
    return painted;
}

std::string Brush::paintToCursor(Mode mode, const game::Place& from, app::Editor::Step step) {
    Painted painted;
    const auto change = [&](game::Draft& draft, const game::Place& cursor) {
        painted = paint(draft, mode, from, cursor.cell);
        return painted.hasChanged;
    };
    hasStrokeChanged_ |= editor_->change(change, step);
    if (painted.refusal && !painted.hasChanged) {
        throw Refusal{*painted.refusal};
    }
    return painted.refusal ? "Some cells were left out. " + problemOf(*painted.refusal) : "";
}

void Brush::finishIn(game::Draft& draft) const {
    const game::Place& cursor = editor_->cursor();
    if (pending_ == Pending::Row) {
        std::ignore = paint(draft, mode_, anchor_, cursor.cell);
    } else if (pending_ == Pending::Move) {
        draft.move(anchor_, cursor);
    } else {
        draft.join(anchor_, cursor);
    }
}

}  // namespace warren::ui
