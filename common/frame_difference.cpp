#include "common/frame_difference.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

#include "common/unicode.hpp"
#include "common/wire.hpp"

namespace warren {
namespace {

constexpr std::size_t kMostLines = 65'535;
constexpr std::size_t kMostSpans = 255;
// For each of header, body and footer. Without it, differences could add up to any size.
constexpr std::size_t kMostBytesInLines = std::size_t{16} << 20U;
constexpr int kFarthestCoordinate = 1'000'000;

void writePoint(WireWriter& wire, Point point) {
    wire.signedNumber(point.y);
    wire.signedNumber(point.x);
}

Point readPoint(WireReader& wire) {
    return {wire.signedNumber(kFarthestCoordinate), wire.signedNumber(kFarthestCoordinate)};
}

void writeLines(std::string& out, std::vector<std::string>& known, const std::vector<Line>& next,
                Roles roles) {
    WireWriter wire{out};
    known.resize(std::min(next.size(), kMostLines));
    wire.number(known.size());
    for (std::size_t i = 0; i < known.size(); ++i) {
        const std::size_t start = out.size();
        wire.number(i + 1);
        const std::size_t spansStart = out.size();
        wire.number(next[i].size());
        for (const Span& span : next[i]) {
            wire.byte(static_cast<std::uint8_t>(span.style));
            if (roles == Roles::Sent) {
                wire.byte(static_cast<std::uint8_t>(span.role));
            }
            wire.text(span.text);
        }
        const std::string_view spans = next[i].empty() ? "" : std::string_view{out}.substr(spansStart);
        if (known[i] == spans) {
            out.resize(start);
        } else {
            known[i] = spans;
        }
    }
    wire.number(0);
}

std::size_t bytesIn(const Line& line) {
    std::size_t bytes = line.capacity() * sizeof(Span);
    for (const Span& span : line) {
        bytes += span.text.capacity();
    }
    return bytes;
}

void readLines(WireReader& wire, std::vector<Line>& known) {
    known.resize(wire.number(kMostLines));
    bool hasGrown = false;
    while (const std::size_t lineNumber = wire.number(known.size())) {
        Line& line = known[lineNumber - 1];
        const std::size_t before = bytesIn(line);
        line.resize(wire.number(kMostSpans));
        for (Span& span : line) {
            span.style = static_cast<Style>(wire.byte());
            span.text = printable(wire.text());
        }
        hasGrown = hasGrown || bytesIn(line) > before;
    }
    if (hasGrown && std::transform_reduce(known.begin(), known.end(), std::size_t{}, std::plus{}, bytesIn) >
                        kMostBytesInLines) {
        throw ProtocolError{"a frame with more than 16 MB of text"};
    }
}

void moveWindow(Grid& grid, Rect window) {
    if (grid.window().size == window.size) {
        grid.scrollTo(window.corner);
    } else {
        grid.reset(window);
    }
}

// A crowded board's first frame has a run for nearly every cell, so runs are appended many at a time.
void writeRuns(WireWriter& wire, const Grid& known, const Grid& next) {
    constexpr std::ptrdiff_t kLongestRun = 12;
    std::array<char, 256> storage{};
    const std::span<char> buffer{storage};
    const std::string_view glyphs = next.glyphs();
    const std::span styles = next.styles();
    auto out = buffer.begin();
    for (std::size_t done = 0, start = known.firstChange(next, 0); start < glyphs.size();) {
        std::size_t end = start + 1;
        while (end < glyphs.size() && glyphs[end] == glyphs[start] && styles[end] == styles[start]) {
            ++end;
        }
        out = putNumber(putNumber(out, end - start), start - done);
        *out++ = glyphs[start];
        *out++ = static_cast<char>(styles[start]);
        if (buffer.end() - out < kLongestRun) {
            wire.bytes({buffer.begin(), std::exchange(out, buffer.begin())});
        }
        done = end;
        start =
            end < glyphs.size() && glyphs[end] != known.glyphs()[end] ? end : known.firstChange(next, end);
    }
    wire.bytes({buffer.begin(), out});
}

void writeGrid(WireWriter& wire, Grid& known, const Grid& next) {
    wire.number(static_cast<std::size_t>(next.window().size.height));
    wire.number(static_cast<std::size_t>(next.window().size.width));
    writePoint(wire, next.window().corner);
    moveWindow(known, next.window());

    writeRuns(wire, known, next);
    wire.number(0);
    known = next;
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

void appendDifference(std::string& out, SentFrame& known, const Frame& next, Footer footer, Roles roles) {
    WireWriter wire{out};
    writeLines(out, known.header, next.header, roles);
    writeGrid(wire, known.grid, next.grid);
    writeLines(out, known.body, next.body, roles);
    if (footer == Footer::Drawn) {
        writeLines(out, known.footer, next.footer, roles);
    } else {
        wire.number(known.footer.size());
        wire.number(0);
    }
    writePoint(wire, next.focus);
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
