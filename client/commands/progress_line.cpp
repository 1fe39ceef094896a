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

void ProgressCount::advance() {
    constexpr Seconds kBetweenLogLines{5};
    const Clock::time_point now = Clock::now();
    const double spent = Seconds{now - started_}.count();
    const double left = spent * static_cast<double>(total_ - done_ - 1) / static_cast<double>(done_ + 1);
    const std::string line = fmt::format("{} {} of {} {}{}", verb_, ++done_, total_, things_,
                                         left >= 2 ? fmt::format(", about {:.0f} s left", left) : "");
    line_.show(line);
    if (isatty(STDERR_FILENO) == 0 && now - lastLogged_ >= kBetweenLogLines) {
        lastLogged_ = now;
        std::cerr << line << '\n';
    }
}

void ProgressCount::finish() {
    line_.erase();
    std::cerr << fmt::format("{} {} of {} {} in {:.1f} s\n", verb_, done_, total_, things_,
                             Seconds{Clock::now() - started_}.count());
}

void ProgressLine::show(const game::Progress& progress) {
    line_.show(fmt::format("Solving level {}, {:.1f} of {} s: best {}, lower bound {}", progress.level,
                           Seconds{game::SearchBudget::Clock::now() - started_}.count(), seconds_,
                           progress.best ? std::to_string(*progress.best) : "none yet", progress.lowerBound));
}

}  // namespace warren::client
