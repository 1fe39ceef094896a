#pragma once

#include "server/game/solve/effort.hpp"

namespace warren::client {

/// A search's time limit, and a line on stderr that shows how it is going, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(double seconds);

    [[nodiscard]] game::Effort& effort() { return effort_; }
    void erase();

private:
    void show(const game::Progress& progress);

    game::Effort::Clock::time_point started_ = game::Effort::Clock::now();
    double seconds_;
    game::Effort effort_;
    std::size_t shown_ = 0;
};

}  // namespace warren::client
