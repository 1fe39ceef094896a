#include "server/game/orbs/game.hpp"

#include <fmt/core.h>

#include "server/game/chart.hpp"
#include "server/game/orbs/draw.hpp"
#include "server/game/orbs/edit/board_draft.hpp"
#include "server/game/orbs/edit/picture.hpp"
#include "server/game/orbs/format.hpp"
#include "server/game/orbs/generate/generate.hpp"
#include "server/game/orbs/rules.hpp"
#include "server/game/orbs/shared_board.hpp"
#include "server/game/orbs/snapshot.hpp"
#include "server/game/orbs/solve/solve.hpp"
#include "server/game/orbs/write.hpp"

namespace warren::game::orbs {
namespace {

class OrbsWorld final : public World {
public:
    OrbsWorld(Field field, const Player& player, long long keys)
        : field_{std::move(field)}, player_{player}, keys_{keys} {}

    bool move(Action action) override {
        ++keys_;
        field_.move(player_, directionOf(action));
        return true;
    }

    [[nodiscard]] WorldState state() const override {
        const Outcome ifAlive = field_.itemsLeft() == 0 ? Outcome::Won : Outcome::Playing;
        return {player_.dead ? Outcome::Lost : ifAlive, keys_, stateOf(player_), ""};
    }

    [[nodiscard]] std::unique_ptr<World> clone() const override {
        return std::make_unique<OrbsWorld>(field_, player_, keys_);
    }

    void draw(Frame& frame, Camera /*camera*/) const override { drawFrame(frame, field_, player_); }
    [[nodiscard]] Snapshot snapshot() const override { return snapshotOf(field_); }

    [[nodiscard]] Solution solve(SearchBudget& budget) const { return solveBoard(field_, player_, budget); }
    [[nodiscard]] Solution solveWinnable(long long mostKeys, SearchBudget& budget) const {
        return solveWinnableBoard(field_, player_, mostKeys, budget);
    }

private:
    Field field_;
    Player player_;
    long long keys_;
};

class OrbsGame final : public Game {
public:
    explicit OrbsGame(Board board)
        : Game{orbs::kind(),
               {board.heading, fmt::format("{}x{}", board.size.height, board.size.width), 1,
                legendOf(board.icon, board.poweredIcon), board.size.area()},
               Controls{{
                   {board.keys[0], Action::Left, "left"},
                   {board.keys[1], Action::Right, "right"},
                   {board.keys[2], Action::Up, "up"},
                   {board.keys[3], Action::Down, "down"},
                   {board.keys[4], Action::Quit, "quit"},
               }}},
          board_{std::move(board)} {
        board_.versusStarts = versusStartsOf(board_);
        board_.picture = pictureIfCrowded(board_);
    }

    [[nodiscard]] std::unique_ptr<World> start() const override {
        return std::make_unique<OrbsWorld>(Field{board_}, Player{.position = board_.start}, 0);
    }

    [[nodiscard]] Files files() const override { return filesOf(board_); }
    [[nodiscard]] Snapshot layout(std::size_t /*level*/) const override { return layoutOf(board_); }
    [[nodiscard]] const Board& board() const { return board_; }

private:
    Board board_;
};

const Board& boardOf(const Game& game) {
    return dynamic_cast<const OrbsGame&>(game).board();
}

std::shared_ptr<const Game> readBoardGame(const SourceFile& file, Reading& reading) {
    std::optional<Board> board = readBoard(file, reading.problems());
    return board ? std::make_shared<const OrbsGame>(std::move(*board)) : nullptr;
}

Solution solveFromHere(const World& world, SearchBudget& budget) {
    return dynamic_cast<const OrbsWorld&>(world).solve(budget);
}

Solution solveFromWinnable(const World& world, long long mostKeys, SearchBudget& budget) {
    return dynamic_cast<const OrbsWorld&>(world).solveWinnable(mostKeys, budget);
}

std::vector<Solution> solveWholeGame(const Game& game, SearchBudget& budget) {
    return {solveFromHere(*game.start(), budget)};
}

void chartBoard(const Game& game, const TextWriter& write) {
    Frame frame;
    game.start()->draw(frame, Camera::Exact);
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

}  // namespace

const GameKind& kind() {
    static const GameKind kKind{
        .name = "orbs",
        .unit = "key",
        .rules = {"Collect every item. Enemies never move, but stepping on one kills you.",
                  "After an orb, your next six steps eat enemies instead. A bump counts as a step."},
        .transcript = {.ignored = {false, "Invalid input.\n"},
                       .won = {false, "Congratulations! You have won.\nFinal score: {}\n"},
                       .lost = {true, "You have died.\nFinal score: {}\n"},
                       .quit = {false, "You have quit.\nFinal score: {}\n"}},
        .formats = {{boardResemblance, readBoardGame, false, readBoardDraft}},
        .solver = Solver{solveFromHere, solveWholeGame, solveFromWinnable},
        .generate = generateBoard,
        .generateRung = generateBoardForRung,
        .coop = [](const Game& game) { return shareBoard(boardOf(game), Sharing::Together); },
        .versus = [](const Game& game) { return shareBoard(boardOf(game), Sharing::Against); },
        .chart = chartBoard,
        .newDraft = newBoardDraft,
        .importPicture =
            [](const std::string& path, std::string_view bytes) {
                return draftOfArea(orbs::kind(), std::string{kEntryFile}, readPicture(path, bytes));
            },
    };
    return kKind;
}

}  // namespace warren::game::orbs
