#include "common/frame.hpp"

#include <cstring>

#include "common/pieces.hpp"

namespace warren {
namespace {

void appendLines(std::string& out, const std::vector<Line>& lines, std::string_view lineEnd) {
    for (const Line& line : lines) {
        for (const Span& span : line) {
            out += span.text;
        }
        out += lineEnd;
    }
}

void appendGrid(std::string& out, const Grid& grid, std::string_view lineEnd) {
    const auto height = static_cast<std::size_t>(grid.window().size.height);
    const auto width = static_cast<std::size_t>(grid.window().size.width);
    const std::size_t stride = width + 2 + lineEnd.size();
    const std::size_t start = out.size();
    out.append(stride * (height + 2), kBorder.glyph);
    const std::span text = std::span{out}.subspan(start);
    const std::string_view glyphs = grid.glyphs();
    forEachPiece(width, [=](std::size_t column, auto size) {
        for (std::size_t row = 0; row < height; ++row) {
            std::memcpy(&text[((row + 1) * stride) + 1 + column], &glyphs[(row * width) + column], size);
        }
    });
    for (std::size_t i = 0; i < lineEnd.size(); ++i) {
        for (std::size_t at = width + 2 + i; at < text.size(); at += stride) {
            text[at] = lineEnd[i];
        }
    }
}

}  // namespace

std::string plainText(const Line& line) {
    std::string text;
    for (const Span& span : line) {
        text += span.text;
    }
    return text;
}

std::string plainText(const std::vector<Line>& lines) {
    std::string text;
    appendLines(text, lines, "\n");
    return text;
}

void appendText(std::string& out, const Frame& frame, std::string_view lineEnd) {
    appendLines(out, frame.header, lineEnd);
    if (!frame.grid.empty()) {
        appendGrid(out, frame.grid, lineEnd);
    }
    appendLines(out, frame.body, lineEnd);
}

}  // namespace warren
