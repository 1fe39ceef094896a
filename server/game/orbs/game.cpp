#include "server/game/orbs/game.hpp"

#include <fmt/core.h>

#include "server/game/chart.hpp"
#include "server/game/orbs/draw.hpp"
#include "server/game/orbs/rules.hpp"
#include "server/game/orbs/shared_board.hpp"
#include "server/game/orbs/solve/solve.hpp"
#include "server/game/orbs/write.hpp"

namespace warren::game::orbs {
namespace {

class OrbsWorld final : public World {
public:
    explicit OrbsWorld(const Board& board) : state_{board} {}

    Response act(Action action) override {
        switch (action) {
            case Action::Left:
            case Action::Right:
            case Action::Up:
            case Action::Down: return move(directionOf(action));
            case Action::Quit: return end(Outcome::Quit, "You have quit.");
            case Action::RestartLevel:
            case Action::RestartGame: state_ = State{state_.field.board()}; return {};
            case Action::Unknown: break;
        }
        return {false, "Invalid input.\n", false};
    }

    [[nodiscard]] Outcome outcome() const override { return state_.outcome; }

    [[nodiscard]] PlayerState playerState() const override { return stateOf(state_.player); }
    [[nodiscard]] long long moves() const override { return state_.keys; }

    [[nodiscard]] std::unique_ptr<World> clone() const override {
        auto copy = std::make_unique<OrbsWorld>(state_.field.board());
        copy->state_ = state_;
        return copy;
    }

    [[nodiscard]] Solution solve(SearchBudget& budget) const override {
        return solveBoard(state_.field, state_.player, budget);
    }

    void draw(Frame& frame) const override { drawFrame(frame, state_.field, state_.player); }

    // The key that takes power from 1 to 0 is already unprotected, so the count shown is one less.
    [[nodiscard]] std::string note() const override {
        return state_.player.power > 0 ? fmt::format("Safe steps: {}", state_.player.power - 1) : "";
    }

private:
    struct State {
        explicit State(const Board& board) : field{board}, player{.position = board.start} {}

        Field field;
        Player player;
        long long keys = 0;
        Outcome outcome = Outcome::Playing;
    };

    Response move(Direction direction) {
        ++state_.keys;
        state_.field.move(state_.player, direction);
        if (state_.player.dead) {
            return end(Outcome::Lost, "You have died.");
        }
        return state_.field.itemsLeft() == 0 ? end(Outcome::Won, "Congratulations! You have won.")
                                             : Response{};
    }

    Response end(Outcome outcome, std::string_view words) {
        state_.outcome = outcome;
        return {outcome == Outcome::Lost, fmt::format("{}\nFinal score: {}\n", words, state_.player.score)};
    }

    State state_;
};

class OrbsGame final : public Game {
public:
    explicit OrbsGame(Board board)
        : board_{std::move(board)},
          controls_{{
              {board_.keys[0], Action::Left, "left"},
              {board_.keys[1], Action::Right, "right"},
              {board_.keys[2], Action::Up, "up"},
              {board_.keys[3], Action::Down, "down"},
              {board_.keys[4], Action::Quit, "quit"},
          }},
          description_{
              .kind = "orbs",
              .heading = board_.heading,
              .size = fmt::format("{}x{}", board_.size.height, board_.size.width),
              .unit = "key",
              .rules = {"Collect every item. Enemies never move, but stepping on one kills you.",
                        "After an orb, your next six steps eat enemies instead. A bump counts as a step."},
              .legend = legendOf(board_),
          } {}

    [[nodiscard]] const Description& description() const override { return description_; }
    [[nodiscard]] const Controls& controls() const override { return controls_; }
    [[nodiscard]] std::unique_ptr<World> start() const override {
        return std::make_unique<OrbsWorld>(board_);
    }

    [[nodiscard]] std::unique_ptr<SharedWorld> share(Sharing sharing) const override {
        return shareBoard(board_, sharing);
    }

    [[nodiscard]] std::vector<Solution> solve(SearchBudget& budget) const override {
        return {start()->solve(budget)};
    }

    [[nodiscard]] Files files() const override { return filesOf(board_); }

    void chart(const Writer& write) const override {
        Frame frame;
        start()->draw(frame);
        const Rect inside = frame.grid.window();
        Grid bordered;
        bordered.reset({{-1, -1}, {inside.size.height + 2, inside.size.width + 2}}, kBorder);
        for (int y = 0; y < inside.bottom(); ++y) {
            for (int x = 0; x < inside.right(); ++x) {
                bordered.put({y, x}, frame.grid.at(frame.grid.indexOf({y, x})));
            }
        }
        write(withRulers(bordered, 1) + '\n');
    }

private:
    Board board_;
    Controls controls_;
    Description description_;
};

}  // namespace

std::shared_ptr<const Game> makeGame(Board board) {
    return std::make_shared<const OrbsGame>(std::move(board));
}

}  // namespace warren::game::orbs
