#include "server/dialect/screen_painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "common/unicode.hpp"

namespace warren::dialect {
namespace {

/// What one column shows: a character with its combining marks, or nothing for a wide one's second half.
struct Column {
    std::string_view text = " ";
    Style style = Style::Plain;

    friend bool operator==(const Column&, const Column&) = default;
};

std::vector<Column> columnsOf(const Line& line) {
    std::vector<Column> columns;
    for (const Span& span : line) {
        for (std::string_view rest = span.text; !rest.empty();) {
            std::string_view text = clipped(rest, 1);
            const bool isWide = displayWidth(text) == 0;
            text = isWide ? clipped(rest, 2) : text;
            rest.remove_prefix(text.size());
            if (displayWidth(text) > 0) {
                columns.push_back({text, span.style});
                columns.resize(columns.size() + (isWide ? 1 : 0), {"", span.style});
            }
        }
    }
    return columns;
}

}  // namespace

// With wrapping off, a terminal that is narrower than it was taken to be cuts lines instead of scrolling.
void ScreenPainter::enter(std::string& out) {
    out += "\x1b[?1049h\x1b[?25l\x1b[?7l";
}

void ScreenPainter::leave(std::string& out) {
    out += "\x1b[0m\x1b[H\x1b[2J\x1b[?7h\x1b[?25h\x1b[?1049l";
}

std::string ScreenPainter::banner(std::string_view text) {
    return fmt::format("\x1b[H\x1b[0;7m\x1b[?7h{}\x1b[?7l\x1b[0m\x1b[K", text);
}

void ScreenPainter::clear(std::string& out) {
    out += "\x1b[0m\x1b[H\x1b[2J";
    *this = {};
}

void ScreenPainter::paint(std::string& out, std::vector<Line> rows) {
    const std::size_t height = std::max(rows.size(), shown_.size());
    rows.resize(height);
    shown_.resize(height);
    for (std::size_t y = 0; y < height; ++y) {
        if (rows[y] != shown_[y]) {
            paintRow(out, static_cast<int>(y), shown_[y], rows[y]);
        }
    }
    shown_ = std::move(rows);
}

void ScreenPainter::paintRow(std::string& out, int y, const Line& before, const Line& after) {
    std::vector<Column> old = columnsOf(before);
    const std::vector<Column> columns = columnsOf(after);
    const bool shrinks = old.size() > columns.size();
    old.resize(columns.size());
    for (std::size_t x = 0; x < columns.size(); ++x) {
        if (columns[x] == old[x] || columns[x].text.empty()) {
            continue;
        }
        moveTo(out, {y, static_cast<int>(x)});
        setStyle(out, columns[x].style);
        out += columns[x].text;
        // Terminals disagree about the width of much that is not ASCII.
        cursor_ =
            columns[x].text.size() == 1 ? std::optional{Point{y, static_cast<int>(x) + 1}} : std::nullopt;
    }
    if (shrinks) {
        moveTo(out, {y, static_cast<int>(columns.size())});
        setStyle(out, Style::Plain);
        out += "\x1b[K";
    }
}

void ScreenPainter::moveTo(std::string& out, Point cell) {
    if (cursor_ != cell) {
        fmt::format_to(std::back_inserter(out), "\x1b[{};{}H", cell.y + 1, cell.x + 1);
        cursor_ = cell;
    }
}

void ScreenPainter::setStyle(std::string& out, Style style) {
    if (style == style_) {
        return;
    }
    style_ = style;
    out += "\x1b[0";
    out += hasAttribute(style, Style::Bold) ? ";1" : "";
    out += hasAttribute(style, Style::Dim) ? ";2" : "";
    out += hasAttribute(style, Style::Reverse) ? ";7" : "";
    if (const int colour = colourOf(style); colour != 0) {
        out.append(";3").push_back(static_cast<char>('0' + colour));
    }
    out += 'm';
}

}  // namespace warren::dialect
