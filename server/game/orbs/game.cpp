#include "server/game/orbs/game.hpp"

#include <fmt/core.h>

#include "server/game/orbs/draw.hpp"
#include "server/game/orbs/rules.hpp"

namespace warren::game::orbs {
namespace {

class OrbsWorld final : public World {
public:
    explicit OrbsWorld(const Board& board) : field_{board}, player_{.position = board.start} {}

    Response act(Action action) override {
        switch (action) {
            case Action::Left: return move(Direction::Left);
            case Action::Right: return move(Direction::Right);
            case Action::Up: return move(Direction::Up);
            case Action::Down: return move(Direction::Down);
            case Action::Quit: return end(Outcome::Quit, "You have quit.");
            case Action::Unknown: break;
        }
        return {false, "Invalid input.\n"};
    }

    [[nodiscard]] Outcome outcome() const override { return outcome_; }

    void draw(Frame& frame) const override { drawFrame(frame, field_, player_); }

    // The key that takes power from 1 to 0 is already unprotected, so the count shown is one less.
    [[nodiscard]] std::string note() const override {
        return player_.power > 0 ? fmt::format("Safe steps: {}", player_.power - 1) : "";
    }

private:
    Response move(Direction direction) {
        field_.move(player_, direction);
        if (player_.dead) {
            return end(Outcome::Lost, "You have died.");
        }
        return field_.itemsLeft() == 0 ? end(Outcome::Won, "Congratulations! You have won.") : Response{};
    }

    Response end(Outcome outcome, std::string_view words) {
        outcome_ = outcome;
        return {outcome == Outcome::Lost, fmt::format("{}\nFinal score: {}\n", words, player_.score)};
    }

    Field field_;
    Player player_;
    Outcome outcome_ = Outcome::Playing;
};

class OrbsGame final : public Game {
public:
    OrbsGame(Board board, std::string title)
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
              .title = std::move(title),
              .size = fmt::format("{}x{}", board_.size.height, board_.size.width),
              .rules = {"Collect every item. Enemies never move, but stepping on one kills you.",
                        "After an orb, your next six steps eat enemies instead. A bump counts as a step."},
              .legend = legendOf(board_),
          } {}

    [[nodiscard]] const Description& description() const override { return description_; }
    [[nodiscard]] const Controls& controls() const override { return controls_; }
    [[nodiscard]] std::unique_ptr<World> start() const override {
        return std::make_unique<OrbsWorld>(board_);
    }

private:
    Board board_;
    Controls controls_;
    Description description_;
};

}  // namespace

std::shared_ptr<const Game> makeGame(Board board, std::string title) {
    return std::make_shared<const OrbsGame>(std::move(board), std::move(title));
}

}  // namespace warren::game::orbs
