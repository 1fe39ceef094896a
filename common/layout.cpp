#include "common/layout.hpp"

#include <algorithm>
#include <span>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren {
namespace {

// Fewer rows than this are no use to play in, so on a tiny terminal the footer gives way.
constexpr int kFewestMiddleRows = 3;

struct Range {
    int first = 0;
    int count = 0;
};

Range around(int focus, int length, int room) {
    const int count = std::clamp(room, 0, length);
    return {std::clamp(focus - ((count - 1) / 2), 0, length - count), count};
}

int rowCount(const std::vector<Line>& lines) {
    return static_cast<int>(lines.size());
}

void addLines(std::vector<Line>& rows, const std::vector<Line>& lines, Range range, int width) {
    for (int i = range.first; i < range.first + range.count; ++i) {
        Line& row = rows.emplace_back();
        int room = width;
        for (const Span& span : lines[static_cast<std::size_t>(i)]) {
            row.push_back({std::string{clipped(span.text, room)}, span.style});
            room -= displayWidth(span.text);
            if (room <= 0) {
                break;
            }
        }
    }
}

Rect cropOfGrid(const Frame& frame, Size room) {
    const Size grid = frame.grid.window().size;
    const Range down = around(frame.focus.y + 1, grid.height + 2, room.height);
    const Range across = around(frame.focus.x + 1, grid.width + 2, room.width);
    return {{down.first, across.first}, {down.count, across.count}};
}

void addGrid(std::vector<Line>& rows, const Grid& grid, Rect shown, int cellWidth) {
    const Rect& window = grid.window();
    for (int y = shown.corner.y; y < shown.bottom(); ++y) {
        Line& row = rows.emplace_back();
        const auto add = [&row](Cell cell) {
            if (row.empty() || row.back().style != cell.style) {
                row.push_back({"", cell.style});
            }
            row.back().text += cell.glyph;
        };
        for (int x = shown.corner.x; x < shown.right(); ++x) {
            const Point where = window.corner + Point{y - 1, x - 1};
            const Cell cell = window.contains(where) ? grid.at(grid.indexOf(where)) : kBorder;
            add(cell);
            if (cellWidth == 2) {
                add(secondHalfOf(cell));
            }
        }
    }
}

int widthOf(const Line& line) {
    return displayWidth(plainText(line));
}

std::vector<std::span<const Line>> asidesOf(const Frame& frame) {
    std::vector<std::span<const Line>> asides;
    for (auto rest = std::span{frame.body}.subspan(static_cast<std::size_t>(rowsBeforeAside(frame)));
         !rest.empty();) {
        const std::span aside{rest.begin(), std::ranges::find_if(rest, [](const Line& row) {
                                  return row.front().text.empty();
                              })};
        rest = rest.subspan(std::min(aside.size() + 1, rest.size()));
        if (!aside.empty()) {
            asides.push_back(aside);
        }
    }
    return asides;
}

void putAside(std::vector<Line>& rows, std::span<const Line> aside, Point corner) {
    rows.resize(std::max(rows.size(), static_cast<std::size_t>(corner.y) + aside.size()));
    for (auto row = rows.begin() + corner.y; const Line& line : aside) {
        row->push_back({padded("", corner.x - widthOf(*row))});
        for (const Span& span : line) {
            row->push_back({span.text, without(span.style, Style::Aside)});
        }
        ++row;
    }
}

// `rows` ends with the body or the grid, which starts at `top`. An aside starts as high as it can, and so may
// tuck in under the widest rows.
void placeAside(std::vector<Line>& rows, int top, const Frame& frame, Size room) {
    constexpr int kGap = 2;
    const std::vector<std::span<const Line>> asides = asidesOf(frame);
    if (asides.empty()) {
        return;
    }
    std::vector<int> widths(rows.size());
    std::ranges::transform(rows, widths.begin(), widthOf);
    for (int y = top; y <= rowCount(rows); ++y) {
        for (const std::span<const Line> aside : asides) {
            const int bottom = y + static_cast<int>(aside.size());
            int left = 0;
            for (int beside = y; beside < std::min(bottom, rowCount(rows)); ++beside) {
                left = std::max(left, widths[static_cast<std::size_t>(beside)] + kGap);
            }
            if (bottom <= room.height && left + widthOf(aside.front()) <= room.width) {
                putAside(rows, aside, {y, left});
                return;
            }
        }
    }
}

int cellWidthOf(Size grid, Size terminal, int rowsForGrid) {
    constexpr Size kLargeTerminal{30, 110};
    // More would cost a remote screen too much to paint.
    constexpr std::size_t kMostWideCells = 5000;
    const bool isLarge = terminal.height >= kLargeTerminal.height && terminal.width >= kLargeTerminal.width;
    const bool fits = grid.height + 2 <= rowsForGrid && 2 * (grid.width + 2) <= terminal.width;
    return isLarge && fits && grid.area() <= kMostWideCells ? 2 : 1;
}

}  // namespace

int rowsBeforeAside(const Frame& frame) {
    auto end = frame.body.end();
    while (end != frame.body.begin() && !end[-1].empty() &&
           hasAttribute(end[-1].front().style, Style::Aside)) {
        --end;
    }
    return static_cast<int>(end - frame.body.begin());
}

std::vector<Line> wrapped(std::string_view text, Style style) {
    std::vector<Line> rows;
    std::string indent;
    for (std::string_view rest = text; !rest.empty(); indent = "  ") {
        std::string_view row = clipped(rest, kUsualWidth - 2);
        if (const std::size_t space = row.rfind(' ');
            row != rest && space != std::string_view::npos && space > row.size() / 2) {
            row = row.substr(0, space);
        }
        rows.push_back(
            lineOf(indent + std::string{row}, style, indent.empty() ? Role::Text : Role::Continuation));
        rest = trim(rest.substr(row.size()));
    }
    return rows;
}

Crop cropOf(const Frame& frame, std::size_t footerRows, Size terminal) {
    const int header = std::clamp(terminal.height - 1, 0, rowCount(frame.header));
    const int footer =
        std::clamp(terminal.height - header - kFewestMiddleRows, 0, static_cast<int>(footerRows));
    const int middle = terminal.height - header - footer;
    if (frame.grid.empty()) {
        const Range down = around(frame.focus.y, rowsBeforeAside(frame), middle);
        return {header, {{down.first, 0}, {down.count, terminal.width}}, footer};
    }
    return {header, cropOfGrid(frame, {middle, terminal.width}), footer,
            cellWidthOf(frame.grid.window().size, terminal, middle)};
}

std::vector<Line> gridRows(const Frame& frame, Size cells, int cellWidth) {
    std::vector<Line> rows;
    addGrid(rows, frame.grid, cropOfGrid(frame, cells), cellWidth);
    return rows;
}

std::vector<Line> layOut(const Frame& frame, Size terminal) {
    const Crop crop = cropOf(frame, frame.footer.size(), terminal);
    std::vector<Line> rows;
    addLines(rows, frame.header, {0, crop.headerRows}, terminal.width);
    if (frame.grid.empty()) {
        addLines(rows, frame.body, {crop.middle.corner.y, crop.middle.size.height}, terminal.width);
    } else {
        addGrid(rows, frame.grid, crop.middle, crop.cellWidth);
    }
    placeAside(rows, crop.headerRows, frame, {terminal.height - crop.footerRows, terminal.width});
    addLines(rows, frame.footer, {0, crop.footerRows}, terminal.width);
    return rows;
}

}  // namespace warren
