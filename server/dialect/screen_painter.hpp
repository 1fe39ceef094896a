#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/frame.hpp"

namespace warren::dialect {

/// Brings a remote terminal from one screenful to the next, with ANSI sequences for the changed cells only.
class ScreenPainter {
public:
    /// Takes the terminal's alternate screen.
    static void enter(std::string& out);
    /// Gives the terminal back as it was.
    static void leave(std::string& out);
    /// Writes over the top rows. `clear` must follow before the next `paint`.
    [[nodiscard]] static std::string banner(std::string_view text);
    /// For when the terminal may no longer show what it was sent.
    void clear(std::string& out);

    /// The rows must fit the terminal.
    void paint(std::string& out, std::vector<Line> rows);

private:
    void paintRow(std::string& out, int y, const Line& before, const Line& after);
    void moveTo(std::string& out, Point cell);
    void setStyle(std::string& out, Style style);

    std::vector<Line> shown_;
    std::optional<Point> cursor_;
    Style style_ = Style::Plain;
};

}  // namespace warren::dialect
