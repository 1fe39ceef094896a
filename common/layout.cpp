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

void addGrid(std::vector<Line>& rows, const Grid& grid, Rect shown) {
    const Rect& window = grid.window();
    for (int y = shown.corner.y; y < shown.bottom(); ++y) {
        Line& row = rows.emplace_back();
        for (int x = shown.corner.x; x < shown.right(); ++x) {
            const Point where = window.corner + Point{y - 1, x - 1};
            const Cell cell = window.contains(where) ? grid.at(grid.indexOf(where)) : kBorder;
            if (row.empty() || row.back().style != cell.style) {
                row.push_back({"", cell.style});
            }
            row.back().text += cell.glyph;
        }
    }
}

int widthOf(const Line& line) {
    return displayWidth(plainText(line));
}

// `rows` ends with the body, which starts at `top`.
void addAside(std::vector<Line>& rows, int top, const Frame& frame, Size room) {
    constexpr int kGap = 2;
    const auto aside = std::span{frame.body}.subspan(static_cast<std::size_t>(rowsBeforeAside(frame)));
    if (aside.empty()) {
        return;
    }
    const Size size{static_cast<int>(aside.size()), widthOf(aside.front())};
    // Beside the body it starts as high as it can, and so may tuck in under the widest rows.
    for (int y = top; y + size.height <= room.height; ++y) {
        int left = 0;
        for (int beside = y; beside < std::min(y + size.height, rowCount(rows)); ++beside) {
            left = std::max(left, widthOf(rows[static_cast<std::size_t>(beside)]) + kGap);
        }
        if (left + size.width > room.width) {
            continue;
        }
        rows.resize(static_cast<std::size_t>(std::max(rowCount(rows), y + size.height)));
        for (auto row = rows.begin() + y; const Line& line : aside) {
            row->push_back({padded("", left - widthOf(*row))});
            for (const Span& span : line) {
                row->push_back({span.text, without(span.style, Style::Aside)});
            }
            ++row;
        }
        return;
    }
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
    const Size grid = frame.grid.window().size;
    const Range down = frame.grid.empty() ? around(frame.focus.y, rowsBeforeAside(frame), middle)
                                          : around(frame.focus.y + 1, grid.height + 2, middle);
    const Range across = frame.grid.empty() ? Range{0, terminal.width}
                                            : around(frame.focus.x + 1, grid.width + 2, terminal.width);
    return {header, {{down.first, across.first}, {down.count, across.count}}, footer};
}

std::vector<Line> layOut(const Frame& frame, Size terminal) {
    const Crop crop = cropOf(frame, frame.footer.size(), terminal);
    std::vector<Line> rows;
    addLines(rows, frame.header, {0, crop.headerRows}, terminal.width);
    if (frame.grid.empty()) {
        addLines(rows, frame.body, {crop.middle.corner.y, crop.middle.size.height}, terminal.width);
        addAside(rows, crop.headerRows, frame, {terminal.height - crop.footerRows, terminal.width});
    } else {
        addGrid(rows, frame.grid, crop.middle);
    }
    addLines(rows, frame.footer, {0, crop.footerRows}, terminal.width);
    return rows;
}

}  // namespace warren
