#include "client/commands/progress_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <iomanip>
#include <iostream>
#include <utility>

namespace warren::client {

using Seconds = std::chrono::duration<double>;

ProgressLine::ProgressLine(double seconds)
    : seconds_{seconds},
      budget_{std::chrono::duration_cast<game::SearchBudget::Clock::duration>(Seconds{seconds}),
              {},
              [this](const game::Progress& progress) { show(progress); }} {}

void TransientLine::erase() {
    if (shown_ > 0) {
        std::cerr << '\r' << std::setw(static_cast<int>(std::exchange(shown_, 0))) << "" << '\r';
    }
}

void TransientLine::show(const std::string& line) {
    if (isatty(STDERR_FILENO) != 0) {
        shown_ = std::max(shown_, line.size());
        std::cerr << fmt::format("\r{:{}}", line, shown_);
    }
}

void ProgressLine::show(const game::Progress& progress) {
    line_.show(fmt::format("Solving level {}, {:.1f} of {} s: best {}, lower bound {}", progress.level,
                           Seconds{game::SearchBudget::Clock::now() - started_}.count(), seconds_,
                           progress.best ? std::to_string(*progress.best) : "none yet", progress.lowerBound));
}

}  // namespace warren::client
