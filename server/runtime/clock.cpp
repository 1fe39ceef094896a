#include "server/runtime/clock.hpp"

#include <fmt/core.h>

namespace warren {

std::string dayOf(Date date) {
    const std::chrono::year_month_day day{std::chrono::floor<std::chrono::days>(date)};
    return fmt::format("{:04}-{:02}-{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()});
}

}  // namespace warren
