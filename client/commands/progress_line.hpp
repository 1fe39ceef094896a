#pragma once

#include <string>

#include "server/game/solve/search_budget.hpp"

namespace warren::client {

/// A line on stderr that is written over, if that is a terminal.
class TransientLine {
public:
    TransientLine() = default;
    TransientLine(const TransientLine&) = delete;
    TransientLine(TransientLine&&) = delete;
    TransientLine& operator=(const TransientLine&) = delete;
    TransientLine& operator=(TransientLine&&) = delete;
    /// So that whatever comes next starts on a clean line.
    ~TransientLine() { erase(); }

    void show(const std::string& line);
    void erase();

private:
    std::size_t shown_ = 0;
};

/// "Played 12 of 300 games", on stderr. A log gets a line every few seconds.
class ProgressCount {
public:
    ProgressCount(std::string_view verb, std::size_t total, std::string_view things)
        : verb_{verb}, things_{things}, total_{total} {}

    void advance();
    /// Call it before printing anything else.
    void erase() { line_.erase(); }
    /// Leaves a last line, with the time that it all took.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    std::string_view verb_;
    std::string_view things_;
    std::size_t total_;
    std::size_t done_ = 0;
    Clock::time_point started_ = Clock::now();
    Clock::time_point lastLogged_ = started_;
    TransientLine line_;
};

/// A search's time limit, and a line that shows how it is going.
class ProgressLine {
public:
    explicit ProgressLine(double seconds);

    [[nodiscard]] game::SearchBudget& budget() { return budget_; }
    void erase() { line_.erase(); }

private:
    void show(const game::Progress& progress);

    game::SearchBudget::Clock::time_point started_ = game::SearchBudget::Clock::now();
    double seconds_;
    game::SearchBudget budget_;
    TransientLine line_;
};

}  // namespace warren::client
