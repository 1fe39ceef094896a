#pragma once

#include <cstddef>
#include <vector>

namespace warren::client {

/// The players of one game, by seat.
using Table = std::vector<std::size_t>;

/// The games of one round on one board. Everyone has each seat equally often. With two seats, each pair
/// meets twice; with more, pairs meet as evenly as a greedy choice makes them. `seats` is from 1 to
/// `players`.
[[nodiscard]] std::vector<Table> scheduleOf(std::size_t players, std::size_t seats);

}  // namespace warren::client
