#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace warren::game {

/// Seeded random numbers that are the same on every platform. The standard fixes its engines' output, but
/// not that of its distributions or of `std::shuffle`.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_{seed} {}

    /// From `least` to `most`, both included.
    int between(int least, int most) {
        return least + static_cast<int>(engine_() % static_cast<std::uint64_t>(most - least + 1));
    }

    bool oneIn(int count) { return between(1, count) == 1; }

    template <typename Range>
    auto pick(const Range& choices) {
        return *std::next(std::begin(choices), between(0, static_cast<int>(std::size(choices)) - 1));
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace warren::game
