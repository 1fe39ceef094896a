#include "server/net/connection_scheduler.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;
using Rank = net::ConnectionScheduler::Rank;

class TimedClient final : public net::ConnectionScheduler::Client {
public:
    TimedClient(Time& clock, Duration cost) : clock_{&clock}, cost_{cost} {}
    void takeTurn() override {
        *clock_ += cost_;
        ++turns;
    }

    int turns = 0;

private:
    Time* clock_;
    Duration cost_;
};

TEST_CASE("under any load, passes stay short, a player goes in the next one, and nobody starves") {
    Time now;
    const Alarms clock{[&now] { return now; }};
    storage::CommitGate gate{[] {}};
    net::ConnectionScheduler scheduler{gate, clock, [] {}};
    const auto [count, cost, rank] = GENERATE(table<int, Duration, Rank>(
        {{64, 2ms, Rank::Player}, {64, 2ms, Rank::Asker}, {1000, 20us, Rank::Onlooker}}));
    std::vector<std::shared_ptr<TimedClient>> load;
    load.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        load.push_back(std::make_shared<TimedClient>(now, cost));
    }
    const auto bystander = std::make_shared<TimedClient>(now, 10us);
    int late = 0;
    for (int pass = 0; pass < 600; ++pass) {
        for (const auto& client : load) {
            scheduler.add(client, rank);
        }
        const int before = bystander->turns;
        const Time start = now;
        const bool presses = pass % 10 == 0;
        if (presses) {
            scheduler.add(bystander, Rank::Player);
        }
        scheduler.runPass();
        REQUIRE(now - start < 5ms);
        // By then, those who play costly games have been found out.
        late += pass >= 300 && presses && bystander->turns == before ? 1 : 0;
    }
    CHECK(late == 0);
    CHECK(std::ranges::all_of(load, [](const auto& client) { return client->turns >= 3; }));
}

}  // namespace
}  // namespace warren::test
