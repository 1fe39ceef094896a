#include "server/dialect/screen_painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/unicode.hpp"

namespace warren::dialect {
namespace {

/// What one column shows: a grapheme cluster, or nothing for the rest of a wide one.
struct Column {
    std::string_view text = " ";
    Style style = Style::Plain;

    friend bool operator==(const Column&, const Column&) = default;
};

std::vector<Column> columnsOf(const Line& line) {
    std::vector<Column> columns;
    for (const Span& span : line) {
        for (std::string_view rest = span.text; !rest.empty();) {
            const std::string_view text = takeCluster(rest);
            if (const auto width = static_cast<std::size_t>(displayWidth(text)); width > 0) {
                columns.push_back({text, span.style});
                columns.resize(columns.size() + width - 1, {"", span.style});
            }
        }
    }
    return columns;
}

void paintRow(Pen& pen, int y, const Line& before, const Line& after) {
    std::vector<Column> old = columnsOf(before);
    const std::vector<Column> columns = columnsOf(after);
    const bool shrinks = old.size() > columns.size();
    old.resize(columns.size());
    for (std::size_t x = 0; x < columns.size(); ++x) {
        if (const auto& [text, style] = columns[x]; columns[x] != old[x] && !text.empty()) {
            // A terminal may draw a joined emoji narrower than its parts, which would leave old text showing.
            if (const auto width = static_cast<std::size_t>(displayWidth(text)); width > 2) {
                pen.put({y, static_cast<int>(x)}, style, std::string(width, ' '));
            }
            pen.put({y, static_cast<int>(x)}, style, text);
        }
    }
    if (shrinks) {
        pen.clearRestOfRow({y, static_cast<int>(columns.size())});
    }
}

void paintRows(Pen& pen, std::vector<Line> before, std::vector<Line> after) {
    const std::size_t height = std::max(before.size(), after.size());
    before.resize(height);
    after.resize(height);
    for (std::size_t y = 0; y < height; ++y) {
        if (before[y] != after[y]) {
            paintRow(pen, static_cast<int>(y), before[y], after[y]);
        }
    }
}

std::vector<Line> rowsOf(const Frame& frame, Size terminal, const std::vector<Line>& above) {
    Frame top;
    top.body = above;
    std::vector<Line> rows = layOut(top, terminal);
    terminal.height -= static_cast<int>(rows.size());
    std::ranges::move(layOut(frame, terminal), std::back_inserter(rows));
    return rows;
}

// The frame's header and footer in their places, with empty rows where its grid goes.
std::vector<Line> rowsAround(const Frame& frame, const Crop& crop, Size terminal) {
    return layOut({frame.header,
                   {},
                   std::vector<Line>(static_cast<std::size_t>(crop.middle.size.height)),
                   frame.footer,
                   {}},
                  terminal);
}

void paintBorder(Pen& pen, Size grid, const Crop& crop) {
    for (Point cell; cell.y <= grid.height + 1; ++cell.y) {
        const int step = cell.y == 0 || cell.y == grid.height + 1 ? 1 : grid.width + 1;
        for (cell.x = 0; cell.x <= grid.width + 1; cell.x += step) {
            if (crop.middle.contains(cell)) {
                pen.put(cell - crop.middle.corner + Point{crop.headerRows, 0}, kBorder.style, kBorder.glyph);
            }
        }
    }
}

// For two lines whose spans have the same lengths, and differ only where they are ASCII.
void touchUpRow(Pen& pen, int y, Line& shown, const Line& line) {
    if (shown == line) {
        return;
    }
    int left = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const std::string_view text = line[i].text;
        for (std::size_t x = 0; x < text.size(); ++x) {
            if (std::exchange(shown[i].text[x], text[x]) != text[x]) {
                pen.put({y, left + static_cast<int>(x)}, line[i].style, text[x]);
            }
        }
        left += i + 1 < line.size() ? displayWidth(text) : 0;
    }
}

}  // namespace

// With wrapping off, a terminal that is narrower than it was taken to be cuts lines instead of scrolling.
void ScreenPainter::enter(std::string& out) {
    out += "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
}

void ScreenPainter::leave(std::string& out) {
    out += "\x1b[0m\x1b[H\x1b[2J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
}

std::string ScreenPainter::banner(std::string_view text) {
    return fmt::format("\x1b[H\x1b[0;7m\x1b[?7h{}\x1b[?7l\x1b[0m\x1b[K", text);
}

void ScreenPainter::clear(std::string& out) {
    out += "\x1b[0m\x1b[H\x1b[2J";
    *this = {};
}

bool ScreenPainter::paint(std::string& out, const Frame& frame, Footer footer, Size terminal,
                          const std::vector<Line>& above) {
    if (above.empty() && isSameShape(frame, footer, terminal)) {
        Pen pen{out, pen_};
        touchUpHeader(pen, frame);
        return touchUpGrid(pen, frame);
    }
    const auto isLarge = [](const Grid& grid, const Crop& crop) {
        return !grid.empty() && crop.middle.size.area() > kMostCellsAtOnce;
    };
    Frame next{
        frame.header, {}, frame.body, footer == Footer::Drawn ? frame.footer : shown_.footer, frame.focus};
    const Crop crop = cropOf(frame, next.footer.size(), terminal);
    const bool staysInPlace = crop_ == crop && frame.grid.window().size == shown_.grid.window().size;
    if (!staysInPlace && crop_ && (isLarge(frame.grid, crop) || isLarge(shown_.grid, *crop_))) {
        clear(out);
    }
    Pen pen{out, pen_};
    if (!isLarge(frame.grid, crop) || !above.empty()) {
        std::vector<Line> before = crop_ ? rowsOf(shown_, terminal, above) : std::vector<Line>{};
        next.grid = frame.grid;
        shown_ = std::move(next);
        crop_ = crop;
        paintRows(pen, std::move(before), rowsOf(shown_, terminal, above));
        pen_ = pen.lift();
        return true;
    }
    // A large grid never becomes rows of text, which cost far more than cells do.
    paintRows(pen, crop_ ? rowsAround(shown_, crop, terminal) : std::vector<Line>{},
              rowsAround(next, crop, terminal));
    if (crop_) {
        next.grid = std::move(shown_.grid);
    } else {
        next.grid.reset(frame.grid.window());
        paintBorder(pen, frame.grid.window().size, crop);
    }
    shown_ = std::move(next);
    crop_ = crop;
    return touchUpGrid(pen, frame);
}

bool ScreenPainter::isSameShape(const Frame& frame, Footer footer, Size terminal) const {
    const auto isAlike = [&](const Line& before, const Line& after) {
        int room = terminal.width;
        return std::ranges::equal(before, after, [&room](const Span& old, const Span& span) {
            room -= static_cast<int>(span.text.size());
            return old.style == span.style && old.text.size() == span.text.size() && room >= 0 &&
                   (old.text == span.text || (isAscii(old.text) && isAscii(span.text)));
        });
    };
    return !frame.grid.empty() && frame.grid.window().size == shown_.grid.window().size &&
           (footer == Footer::AsBefore || frame.footer == shown_.footer) && frame.body == shown_.body &&
           crop_ == cropOf(frame, shown_.footer.size(), terminal) &&
           std::ranges::equal(shown_.header, frame.header, isAlike);
}

void ScreenPainter::touchUpHeader(Pen& pen, const Frame& frame) {
    const Crop crop = crop_.value_or(Crop{});
    for (int y = 0; y < crop.headerRows; ++y) {
        const auto row = static_cast<std::size_t>(y);
        touchUpRow(pen, y, shown_.header[row], frame.header[row]);
    }
}

bool ScreenPainter::touchUpGrid(Pen& pen, const Frame& frame) {
    const Crop crop = crop_.value_or(Crop{});
    const int width = frame.grid.window().size.width;
    const std::size_t area = frame.grid.glyphs().size();
    // Counted from the border's corner, as the crop is.
    Point cell{1, 1};
    std::size_t previous = 0;
    std::size_t index = frame.grid.firstChange(shown_.grid, 0);
    for (std::size_t painted = 0; index < area && painted < kMostCellsAtOnce;
         index = frame.grid.firstChange(shown_.grid, index + 1)) {
        for (cell.x += static_cast<int>(index - std::exchange(previous, index)); cell.x > width;
             cell.x -= width) {
            ++cell.y;
        }
        if (crop.middle.contains(cell)) {
            const Cell look = frame.grid.at(index);
            const Point inside = cell - crop.middle.corner;
            const Point place{crop.headerRows + inside.y, crop.cellWidth * inside.x};
            pen.put(place, look.style, look.glyph);
            if (crop.cellWidth == 2) {
                const Cell half = secondHalfOf(look);
                pen.put(place + Point{0, 1}, half.style, half.glyph);
            }
            ++painted;
        }
    }
    pen_ = pen.lift();
    shown_.focus = frame.focus;
    if (index < area) {
        shown_.grid.copyStartOf(frame.grid, index);
        return false;
    }
    shown_.grid = frame.grid;
    return true;
}

}  // namespace warren::dialect
