#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/layout.hpp"
#include "server/dialect/pen.hpp"

namespace warren::dialect {

/// Brings a remote terminal from one screenful to the next, with ANSI sequences for the changed cells only.
class ScreenPainter {
public:
    /// Of a grid, so that the largest window takes the game thread no longer than a usual large one.
    static constexpr std::size_t kMostCellsAtOnce = 20'000;

    /// Takes the terminal's alternate screen, and has it put brackets around what is pasted.
    static void enter(std::string& out);
    /// Gives the terminal back as it was.
    static void leave(std::string& out);
    /// Writes over the top rows. `clear` must follow before the next `paint`.
    [[nodiscard]] static std::string banner(std::string_view text);
    /// For when the terminal may no longer show what it was sent.
    void clear(std::string& out);

    /// `above` goes over the frame. It and the size may change only after a `clear`. False if it has
    /// left some cells for another call.
    [[nodiscard]] bool paint(std::string& out, const Frame& frame, Footer footer, Size terminal,
                             const std::vector<Line>& above = {});

private:
    /// Whether all that has changed is characters of the header and the grid, each in its place.
    [[nodiscard]] bool isSameShape(const Frame& frame, Footer footer, Size terminal) const;
    void touchUpHeader(Pen& pen, const Frame& frame);
    /// It lifts the pen. False if it has stopped at `kMostCellsAtOnce`.
    [[nodiscard]] bool touchUpGrid(Pen& pen, const Frame& frame);

    Frame shown_;
    /// Nothing on a blank screen.
    std::optional<Crop> crop_;
    Pen::State pen_;
};

}  // namespace warren::dialect
