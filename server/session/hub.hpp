#pragma once

#include <chrono>
#include <functional>

#include "common/frame.hpp"
#include "server/game/catalogue.hpp"
#include "server/session/names.hpp"

namespace warren::session {

using Time = std::chrono::steady_clock::time_point;
using Clock = std::function<Time()>;

/// What all of a server's sessions share. It outlives them, and one thread uses it.
class Hub {
public:
    Hub(game::Catalogue catalogue, Clock clock)
        : catalogue_{std::move(catalogue)}, clock_{std::move(clock)} {}

    [[nodiscard]] const game::Catalogue& catalogue() const { return catalogue_; }
    [[nodiscard]] Time now() const { return clock_(); }
    [[nodiscard]] Names& names() { return names_; }

    /// Where each frame is drawn just before it is sent, so that no player has to hold one.
    [[nodiscard]] Frame& canvas() { return canvas_; }

private:
    game::Catalogue catalogue_;
    Clock clock_;
    Names names_;
    Frame canvas_;
};

}  // namespace warren::session
