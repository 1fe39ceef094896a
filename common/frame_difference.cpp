#include "common/frame_difference.hpp"

#include <algorithm>
#include <cstring>

#include "common/unicode.hpp"
#include "common/wire.hpp"

namespace warren {
namespace {

constexpr std::size_t kMostLines = 65'535;
constexpr std::size_t kMostSpans = 255;
constexpr int kFarthestCoordinate = 1'000'000;

void writePoint(WireWriter& wire, Point point) {
    wire.signedNumber(point.y);
    wire.signedNumber(point.x);
}

Point readPoint(WireReader& wire) {
    return {wire.signedNumber(kFarthestCoordinate), wire.signedNumber(kFarthestCoordinate)};
}

void writeLines(WireWriter& wire, std::vector<Line>& known, const std::vector<Line>& next) {
    known.resize(std::min(next.size(), kMostLines));
    wire.number(known.size());
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (known[i] != next[i]) {
            known[i] = next[i];
            wire.number(i + 1);
            wire.number(next[i].size());
            for (const Span& span : next[i]) {
                wire.byte(static_cast<std::uint8_t>(span.style));
                wire.text(span.text);
            }
        }
    }
    wire.number(0);
}

void readLines(WireReader& wire, std::vector<Line>& known) {
    known.resize(wire.number(kMostLines));
    while (const std::size_t lineNumber = wire.number(known.size())) {
        Line& line = known[lineNumber - 1];
        line.resize(wire.number(kMostSpans));
        for (Span& span : line) {
            span.style = static_cast<Style>(wire.byte());
            span.text = printable(wire.text());
        }
    }
}

void moveWindow(Grid& grid, Rect window) {
    if (grid.window().size == window.size) {
        grid.scrollTo(window.corner);
    } else {
        grid.reset(window);
    }
}

// Most cells are unchanged, so they are passed over in blocks.
std::size_t firstChange(const Grid& a, const Grid& b, std::size_t index) {
    constexpr std::size_t kBlock = 32;
    const std::size_t area = a.glyphs().size();
    while (index + kBlock <= area && std::memcmp(&a.glyphs()[index], &b.glyphs()[index], kBlock) == 0 &&
           std::memcmp(&a.styles()[index], &b.styles()[index], kBlock) == 0) {
        index += kBlock;
    }
    while (index < area && a.at(index) == b.at(index)) {
        ++index;
    }
    return index;
}

void writeGrid(WireWriter& wire, Grid& known, const Grid& next) {
    wire.number(static_cast<std::size_t>(next.window().size.height));
    wire.number(static_cast<std::size_t>(next.window().size.width));
    writePoint(wire, next.window().corner);
    moveWindow(known, next.window());

    const std::size_t area = next.glyphs().size();
    std::size_t done = 0;
    for (std::size_t start = firstChange(known, next, 0); start < area;
         start = firstChange(known, next, done)) {
        const Cell cell = next.at(start);
        std::size_t end = start + 1;
        while (end < area && next.at(end) == cell) {
            ++end;
        }
        wire.number(end - start);
        wire.number(start - done);
        wire.byte(static_cast<std::uint8_t>(cell.glyph));
        wire.byte(static_cast<std::uint8_t>(cell.style));
        known.fillRun(start, end - start, cell);
        done = end;
    }
    wire.number(0);
}

void readGrid(WireReader& wire, Grid& known) {
    const Size size{static_cast<int>(wire.number(kLongestGridSide)),
                    static_cast<int>(wire.number(kLongestGridSide))};
    moveWindow(known, {readPoint(wire), size});

    std::size_t done = 0;
    while (const std::size_t length = wire.number(size.area() - done)) {
        const std::size_t start = done + wire.number(size.area() - done - length);
        const std::uint8_t glyph = wire.byte();
        if (!isPrintableAscii(glyph)) {
            throw ProtocolError{"a cell that is not printable"};
        }
        known.fillRun(start, length, {static_cast<char>(glyph), static_cast<Style>(wire.byte())});
        done = start + length;
    }
}

}  // namespace

void appendDifference(std::string& out, Frame& known, const Frame& next) {
    WireWriter wire{out};
    writeLines(wire, known.header, next.header);
    writeGrid(wire, known.grid, next.grid);
    writeLines(wire, known.body, next.body);
    writeLines(wire, known.footer, next.footer);
    writePoint(wire, next.focus);
    known.focus = next.focus;
}

void applyDifference(Frame& known, std::string_view difference) {
    WireReader wire{difference};
    readLines(wire, known.header);
    readGrid(wire, known.grid);
    readLines(wire, known.body);
    readLines(wire, known.footer);
    known.focus = readPoint(wire);
    wire.expectEnd();
}

}  // namespace warren
