#include "client/bots/schedule.hpp"

#include <algorithm>
#include <utility>

namespace warren::client {
namespace {

/// With the players in a circle: how often those who are each distance apart have met.
class Meetings {
public:
    explicit Meetings(std::size_t players) : counts_(players) {}

    /// Seats whoever has met that table least.
    void addTo(Table& table) {
        std::pair<std::size_t, std::size_t> best{SIZE_MAX, 0};
        for (std::size_t player = 0; player < counts_.size(); ++player) {
            if (std::ranges::count(table, player) == 0) {
                best = std::min(best, {costOf(table, player), player});
            }
        }
        seat(table, best.second);
    }

    void seat(Table& table, std::size_t player) {
        note(counts_, table, player);
        table.push_back(player);
    }

private:
    static void note(std::vector<std::size_t>& counts, const Table& table, std::size_t player) {
        for (const std::size_t other : table) {
            ++counts[(player + counts.size() - other) % counts.size()];
            ++counts[(other + counts.size() - player) % counts.size()];
        }
    }

    // The sum of squares is least where the counts are most even.
    [[nodiscard]] std::size_t costOf(const Table& table, std::size_t player) const {
        std::vector<std::size_t> counts = counts_;
        note(counts, table, player);
        std::size_t cost = 0;
        for (const std::size_t count : counts) {
            cost += count * count;
        }
        return cost;
    }

    std::vector<std::size_t> counts_;
};

}  // namespace

// A few first tables are chosen, and each is then turned all the way round the circle.
std::vector<Table> scheduleOf(std::size_t players, std::size_t seats) {
    std::vector<Table> firsts(seats == 1 ? 1 : players - 1, Table{0});
    Meetings meetings{players};
    for (std::size_t i = 0; i < firsts.size() && seats > 1; ++i) {
        meetings.seat(firsts[i], i + 1);
    }
    for (Table& table : firsts) {
        while (table.size() < seats) {
            meetings.addTo(table);
        }
    }
    std::vector<Table> tables;
    for (const Table& first : firsts) {
        for (std::size_t turn = 0; turn < players; ++turn) {
            for (std::size_t& player : tables.emplace_back(first)) {
                player = (player + turn) % players;
            }
        }
    }
    return tables;
}

}  // namespace warren::client
