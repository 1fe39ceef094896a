#include "server/match/undo_history.hpp"
#include "server/game/kind.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

struct Work {
    long long moves = 0;
    int worlds = 0;
    int mostWorlds = 0;
};

/// Its state is a checksum of its moves, and it counts the work that is done on it.
class CountedWorld final : public game::World {
public:
    CountedWorld(Work& work, long long sum) : work_{&work}, sum_{sum} {
        work.mostWorlds = std::max(work.mostWorlds, ++work.worlds);
    }
    CountedWorld(const CountedWorld&) = delete;
    CountedWorld(CountedWorld&&) = delete;
    CountedWorld& operator=(const CountedWorld&) = delete;
    CountedWorld& operator=(CountedWorld&&) = delete;
    ~CountedWorld() override { --work_->worlds; }

    bool move(game::Action action) override {
        ++work_->moves;
        sum_ = ((sum_ * 5) + static_cast<int>(action)) % 1'000'000'007;
        return true;
    }
    [[nodiscard]] game::WorldState state() const override { return {game::Outcome::Playing, sum_, {}, ""}; }
    [[nodiscard]] std::unique_ptr<World> clone() const override {
        return std::make_unique<CountedWorld>(*work_, sum_);
    }
    void draw(Frame& /*frame*/, game::Camera /*camera*/) const override {}

private:
    Work* work_;
    long long sum_;
};

class CountedGame final : public game::Game {
public:
    explicit CountedGame(Work& work)
        : Game{*game::builtInKinds().front(), {}, game::Controls{{}}}, work_{&work} {}
    [[nodiscard]] std::unique_ptr<game::World> start() const override {
        return std::make_unique<CountedWorld>(*work_, 0);
    }
    [[nodiscard]] game::Files files() const override { return {}; }

private:
    Work* work_;
};

TEST_CASE("undos, in any pattern, go back exactly, at a few moves each and with few snapshots") {
    const auto [keys, undos] =
        GENERATE(table<int, int>({{1, 1}, {2, 1}, {6, 5}, {70, 70}, {1000, 1000}, {0, 0}}));
    Work work;
    const CountedGame counted{work};
    game::Playthrough play{counted};
    match::UndoHistory history;
    game::Random random{1};
    std::vector<long long> before;
    long long events = 0;
    const auto press = [&](int count) {
        for (; count > 0; --count, ++events) {
            const auto action = random.oneIn(300) ? game::Action::RestartGame
                                                  : static_cast<game::Action>(random.between(1, 4));
            before.push_back(play.state().moves);
            play.act(action);
            history.push(action, counted);
        }
    };
    press(1010);
    while (events < 20'000) {
        press(keys > 0 ? keys : random.between(1, 300));
        for (int left = undos > 0 ? undos : random.between(1, 300); left > 0 && !history.isEmpty();
             --left, ++events) {
            play = history.pop(counted);
            if (play.state().moves != before.back()) {
                FAIL("a wrong state after " << events << " events");
            }
            before.pop_back();
        }
    }
    CHECK(work.moves < 8 * events);
    CHECK(work.mostWorlds < 25);
}

}  // namespace
}  // namespace warren::test
