#include <cmath>
#include <set>

#include "client/bots/ratings.hpp"
#include "client/bots/schedule.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("a schedule gives everyone each seat equally often, and pairs meet about equally often") {
    const std::size_t players = GENERATE(2U, 3U, 8U, 9U, 24U, 60U);
    const std::size_t seats = GENERATE_COPY(range(std::size_t{2}, std::min<std::size_t>(players, 8) + 1));
    std::vector<std::size_t> sittings(players * seats);
    std::vector<std::size_t> meetings(players * players);
    bool sitsTwice = false;
    for (const client::Table& table : client::scheduleOf(players, seats)) {
        sitsTwice = sitsTwice || std::set(table.begin(), table.end()).size() != seats;
        for (std::size_t seat = 0; seat < seats; ++seat) {
            ++sittings[(table[seat] * seats) + seat];
            for (const std::size_t other : table) {
                meetings[(table[seat] * players) + other] += other != table[seat] ? 1U : 0U;
            }
        }
    }
    CAPTURE(players, seats);
    CHECK(!sitsTwice);
    CHECK(sittings == std::vector(players * seats, players - 1));
    CHECK(std::erase(meetings, 0) == players);
    const auto [fewest, most] = std::ranges::minmax(meetings);
    CHECK(most - fewest <= (seats == 2 ? 0 : 4));
}

TEST_CASE("in solo, each plays once") {
    CHECK(client::scheduleOf(3, 1) == std::vector<client::Table>{{0}, {1}, {2}});
}

TEST_CASE("ratings are on Elo's scale, and stay finite for an unbeaten player") {
    client::Ratings many{2};
    many.addWin(0, 1, 10'000);
    many.addWin(1, 0, 1'000);
    CHECK(std::abs(many.fit()[0].value - 1'700) < 1);
    CHECK(std::abs(many.fit()[1].value - 1'300) < 1);

    client::Ratings few{2};
    few.addWin(0, 1, 2);
    CHECK(few.fit()[0].value < 1'800);
    CHECK(few.fit()[0].margin > few.fit()[0].value - 1'500);
}

TEST_CASE("a rating's interval holds the true strength about 95 times in 100") {
    constexpr std::size_t kPlayers = 12;
    constexpr int kTournaments = 50;
    const auto truthOf = [](std::size_t player) { return 1'225 + (50 * static_cast<double>(player)); };
    game::Random random{1};
    int held = 0;
    for (int i = 0; i < kTournaments; ++i) {
        client::Ratings ratings{kPlayers};
        for (int round = 0; round < 4; ++round) {
            for (const client::Table& pair : client::scheduleOf(kPlayers, 2)) {
                const double chance = 1 / (1 + std::pow(10, (truthOf(pair[1]) - truthOf(pair[0])) / 400));
                const std::size_t winner = random.between(0, 9'999) < chance * 10'000 ? 0 : 1;
                ratings.addWin(pair[winner], pair[1 - winner], 1);
            }
        }
        const std::vector<client::Rating> fitted = ratings.fit();
        for (std::size_t player = 0; player < kPlayers; ++player) {
            held += std::abs(fitted[player].value - truthOf(player)) <= fitted[player].margin ? 1 : 0;
        }
    }
    CHECK(held >= 600 * 92 / 100);
    CHECK(held <= 600 * 98 / 100);
}

}  // namespace
}  // namespace warren::test
