#pragma once

#include <cstddef>
#include <vector>

namespace warren::game {

/// The distances among a start, which is place 0, and the stops of a tour, which are the places after it.
class Distances {
public:
    explicit Distances(std::size_t stops) : stops_{stops}, table_((stops + 2) * (stops + 2)) {}

    [[nodiscard]] std::size_t stops() const { return stops_; }
    /// A place at no distance from any other: ending there is the same as ending anywhere.
    [[nodiscard]] std::size_t anywhere() const { return stops_ + 1; }

    [[nodiscard]] long long operator()(std::size_t from, std::size_t to) const {
        return table_[index(from, to)];
    }

    void set(std::size_t a, std::size_t b, long long distance) {
        table_[index(a, b)] = distance;
        table_[index(b, a)] = distance;
    }

private:
    [[nodiscard]] std::size_t index(std::size_t from, std::size_t to) const {
        return (from * (stops_ + 2)) + to;
    }

    std::size_t stops_;
    std::vector<long long> table_;
};

}  // namespace warren::game
