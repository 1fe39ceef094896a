#pragma once

#include <cstddef>
#include <functional>

namespace warren::client {

/// Calls `work` for each number below `count`, on `jobs` threads; with 0, one for each core. After each, it
/// calls `done` for those that are next in order, one call at a time. The first exception stops further work,
/// and is thrown again here.
void inParallel(
    std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
    const std::function<void(std::size_t)>& done = [](std::size_t /*number*/) {});

}  // namespace warren::client
