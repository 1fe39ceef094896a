#pragma once

#include "server/game/solve/search_budget.hpp"

namespace warren::client {

/// A search's time limit, and a line on stderr that shows how it is going, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(double seconds);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine(ProgressLine&&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ProgressLine& operator=(ProgressLine&&) = delete;
    /// So that the message of a failed search starts on a clean line.
    ~ProgressLine() { erase(); }

    [[nodiscard]] game::SearchBudget& budget() { return budget_; }
    void erase();

private:
    void show(const game::Progress& progress);

    game::SearchBudget::Clock::time_point started_ = game::SearchBudget::Clock::now();
    double seconds_;
    game::SearchBudget budget_;
    std::size_t shown_ = 0;
};

}  // namespace warren::client
