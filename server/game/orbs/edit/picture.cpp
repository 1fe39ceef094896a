#include "server/game/orbs/edit/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/encoding.hpp"
#include "server/game/file/fields.hpp"
#include "server/game/file/problems.hpp"
#include "server/game/orbs/draw.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::string_view kGlyphs = " .+oO$*Xx-&";
constexpr auto kNowhere = std::string_view::npos;

/// The cells of one line of the file.
struct DrawnRow {
    /// Of its first cell, from 1.
    Point origin;
    std::string_view cells;
};

std::string_view trimmedRight(std::string_view line) {
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

// What `warren check --map` puts before a row counts as its indentation.
std::size_t indentOf(std::string_view line) {
    return std::min(line.find_first_not_of(" \t0123456789"), line.size());
}

bool isBorderLine(std::string_view line) {
    const std::string_view rest = trimmedRight(line.substr(indentOf(line)));
    return rest.size() >= 3 && rest.find_first_not_of('*') == kNowhere;
}

bool isDrawing(std::string_view line) {
    return !trim(line).empty() && line.find_first_not_of(kGlyphs) == kNowhere;
}

// Three letters in a row, of which none is a glyph. One or two may be a slip in the drawing.
bool hasWord(std::string_view line) {
    return !std::ranges::search_n(line, 3, true, {}, [](char each) {
                return std::isalpha(static_cast<unsigned char>(each)) != 0 && kGlyphs.find(each) == kNowhere;
            }).empty();
}

// "Score: 0", a prompt, a title, or the fence round a code block.
bool isStatusLine(std::string_view line) {
    const std::string_view text = trim(line);
    return text.starts_with("```") || hasWord(text) ||
           (text.find(':') != kNowhere && !isDrawing(text.substr(0, text.find(':'))));
}

class PictureReader {
public:
    PictureReader(std::string path, std::string_view bytes)
        : path_{std::move(path)}, text_{normalisedText(bytes, Tabs::Kept)} {
        for (std::string_view rest = text_; !rest.empty();) {
            lines_.push_back(rest.substr(0, rest.find('\n')));
            rest.remove_prefix(std::min(lines_.back().size() + 1, rest.size()));
        }
    }

    Area read() {
        // Under any other drawing, a line of stars is a row of orbs.
        const auto top =
            std::ranges::find_if(lines_, [](auto line) { return isBorderLine(line) || isDrawing(line); });
        const auto next = std::find_if(top == lines_.end() ? top : top + 1, lines_.end(),
                                       [](auto line) { return !trim(line).empty(); });
        if (next != lines_.end() && isBorderLine(*top) && next->substr(indentOf(*next)).starts_with('*')) {
            findRowsInBorder(static_cast<std::size_t>(top - lines_.begin()));
        } else {
            findBareRows();
        }
        checkSize();
        for (int y = 0; y < std::ssize(rows_); ++y) {
            readRow(y);
        }
        const Buildings buildings{findBuildings()};
        const auto require = [this](char tag, std::string_view expected) {
            if (std::ranges::count(pieces_, tag, &Piece::tag) == 0) {
                throw LoadError{
                    {Severity::Error, path_, 0, LineError{"the end of the picture", expected}.what()}};
            }
        };
        require(Tool::kStart, "a start, drawn as o");
        require(Tool::kItem, "at least one item, drawn as $");
        return {{static_cast<int>(rows_.size()), static_cast<int>(width_)}, 0, std::move(pieces_), buildings};
    }

private:
    void addRow(std::size_t line, std::size_t first, std::string_view cells) {
        rows_.push_back({{static_cast<int>(line) + 1, static_cast<int>(first) + 1}, cells});
    }

    void findRowsInBorder(std::size_t top) {
        const std::size_t borderWidth = trimmedRight(lines_[top]).size() - indentOf(lines_[top]);
        const auto isPastBorder = [](std::string_view line) {
            return !trim(line).empty() && !line.substr(indentOf(line)).starts_with('*');
        };
        std::size_t end = top + 1;
        for (; end < lines_.size() && !isPastBorder(lines_[end]); ++end) {
            if (const std::size_t first = indentOf(lines_[end]) + 1; !trim(lines_[end]).empty()) {
                addRow(end, first, trimmedRight(lines_[end].substr(first)));
            }
        }
        if (rows_.back().cells.size() > 1 && rows_.back().cells.find_first_not_of('*') == kNowhere) {
            rows_.pop_back();
        } else if (end < lines_.size() && !isStatusLine(lines_[end])) {
            addRow(end, 0, "");
            fail({static_cast<int>(rows_.size()) - 1, 0}, "no border", "* at the start of each row");
        }
        // Where most rows have no right border, a star at the end of one is an orb.
        const bool isClosed =
            2 * std::ranges::count_if(rows_, [](const DrawnRow& row) { return row.cells.ends_with('*'); }) >=
            std::ssize(rows_);
        width_ = borderWidth - 2;
        for (DrawnRow& row : rows_) {
            row.cells.remove_suffix(isClosed && row.cells.ends_with('*') ? 1 : 0);
            width_ = std::max(width_, trimmedRight(row.cells).size());
        }
    }

    void findBareRows() {
        std::size_t first = 0;
        std::size_t end = lines_.size();
        const auto drawn = std::ranges::find_if(lines_, isDrawing);
        const std::size_t length = drawn != lines_.end() ? drawn->size() : 0;
        const auto isOutside = [length](std::string_view line) {
            return trim(line).empty() ? line.size() != length || line.empty() : isStatusLine(line);
        };
        for (; first < end && isOutside(lines_[first]); ++first) {
        }
        for (; end > first && isOutside(lines_[end - 1]); --end) {
        }
        // Spaces at the ends of lines are floor only where they make every line as long.
        const bool isEven =
            std::ranges::all_of(std::span{lines_}.subspan(first, end - first),
                                [length](std::string_view line) { return line.size() == length; });
        for (; first < end; ++first) {
            addRow(first, 0, isEven ? lines_[first] : trimmedRight(lines_[first]));
            width_ = std::max(width_, rows_.back().cells.size());
        }
    }

    void checkSize() const {
        if (std::ssize(rows_) > kLongestGridSide) {
            fail({kLongestGridSide, 0}, "one row too many", fmt::format("at most {}", kLongestGridSide));
        }
        if (width_ > kLongestGridSide && !rows_.empty()) {
            const auto widest =
                std::ranges::max_element(rows_, {}, [](const DrawnRow& row) { return row.cells.size(); });
            fail({static_cast<int>(widest - rows_.begin()), kLongestGridSide}, "one column too many",
                 fmt::format("at most {}", kLongestGridSide));
        }
    }

    [[nodiscard]] char glyphAt(Point cell) const {
        const std::string_view cells = rows_[static_cast<std::size_t>(cell.y)].cells;
        return cell.x < std::ssize(cells) ? cells[static_cast<std::size_t>(cell.x)] : ' ';
    }

    void readRow(int y) {
        std::string_view rest = rows_[static_cast<std::size_t>(y)].cells;
        for (Point cell{y, 0}; !rest.empty(); ++cell.x, rest.remove_prefix(1)) {
            switch (rest.front()) {
                case kItem.glyph: pieces_.push_back({cell, Tool::kItem}); break;
                case kOrb.glyph: pieces_.push_back({cell, 'P'}); break;
                case 'x':
                case kEnemy.glyph: pieces_.push_back({cell, 'E'}); break;
                case 'o':
                case 'O':
                    if (std::ranges::count(pieces_, Tool::kStart, &Piece::tag) > 0) {
                        fail(cell, "a second start", "only one o");
                    }
                    pieces_.push_back({cell, Tool::kStart});
                    break;
                case kDoor.glyph:
                case kBuildingWall: unexplained_.insert(cell); break;
                case ' ':
                case '+':  // The editor's best route.
                case '.': break;
                case '#':
                case '|':
                case '=':
                    fail(cell, quote(rest.substr(0, 1)), "an orbs board, with a border of * or with none");
                case '\t': fail(cell, "a tab", "spaces, since a tab has no fixed width");
                default:
                    fail(cell, quote(takeCluster(rest)),
                         "o (the start), $ (an item), * (an orb), X (an enemy), - or & (a building), or a "
                         "space");
            }
        }
    }

    // True if it would show as drawn, under the buildings that have been found, and explain something new.
    [[nodiscard]] bool fitsBuilding(Point corner) const {
        bool isNew = false;
        for (Point inside; inside.y < kBuildingSize.height; ++inside.y) {
            for (inside.x = 0; inside.x < kBuildingSize.width; ++inside.x) {
                const char glyph = glyphAt(corner + inside);
                const bool shows = unexplained_.contains(corner + inside);
                if (shows ? glyph != (kDoorway.contains(inside) ? kDoor.glyph : kBuildingWall)
                          : glyph != kDoor.glyph && glyph != kBuildingWall) {
                    return false;
                }
                isNew = isNew || shows;
            }
        }
        return isNew;
    }

    // From the topmost down, since buildings may overlap.
    std::vector<Building> findBuildings() {
        std::vector<Building> found;
        for (std::size_t before = SIZE_MAX;
             !unexplained_.empty() && std::exchange(before, found.size()) != found.size();) {
            for (Point corner; corner.y + kBuildingSize.height <= std::ssize(rows_); ++corner.y) {
                for (corner.x = 0; std::cmp_less(corner.x, width_); ++corner.x) {
                    if (fitsBuilding(corner)) {
                        found.push_back({corner, -static_cast<int>(found.size())});
                        explain({corner, kBuildingSize});
                    }
                }
            }
        }
        if (!unexplained_.empty()) {
            fail(*unexplained_.begin(), "a part of a building",
                 "a whole one: 4 rows of 6, drawn ------, ------, --&&-- and --&&--");
        }
        return found;
    }

    void explain(Rect cells) {
        for (int y = cells.corner.y; y < cells.bottom(); ++y) {
            unexplained_.erase(unexplained_.lower_bound({y, cells.corner.x}),
                               unexplained_.lower_bound({y, cells.right()}));
        }
    }

    /// The row and column are the file's, as an editor shows them.
    [[noreturn]] void fail(Point cell, std::string_view found, std::string_view expected) const {
        const Point origin = rows_[static_cast<std::size_t>(cell.y)].origin;
        throw LoadError{
            {Severity::Error, path_, origin.y,
             LineError{fmt::format("{} in row {}, column {}", found, origin.y, origin.x + cell.x), expected}
                 .what()}};
    }

    std::string path_;
    std::string text_;
    std::vector<std::string_view> lines_;
    std::vector<DrawnRow> rows_;
    std::size_t width_ = 0;
    std::vector<Piece> pieces_;
    /// The cells of buildings that no building found so far has.
    std::set<Point> unexplained_;
};

}  // namespace

Area readPicture(const std::string& path, std::string_view bytes) {
    return PictureReader{path, bytes}.read();
}

}  // namespace warren::game::orbs
