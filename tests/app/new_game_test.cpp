// A whole new kind of game, which shows what one needs: a world, a game and a kind.

#include "common/text.hpp"
#include "server/game/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// Climb to the top of a ladder. A step below the ground loses.
class Climb final : public game::World {
public:
    explicit Climb(int height) : height_{height} {}

    bool move(game::Action action) override {
        if (action != game::Action::Up && action != game::Action::Down) {
            return false;
        }
        rung_ += action == game::Action::Up ? 1 : -1;
        ++steps_;
        return true;
    }

    [[nodiscard]] game::WorldState state() const override {
        const game::Outcome unwon = rung_ < 0 ? game::Outcome::Lost : game::Outcome::Playing;
        return {
            rung_ == height_ ? game::Outcome::Won : unwon, steps_, {.cell = {0, rung_}, .score = rung_}, ""};
    }

    [[nodiscard]] std::unique_ptr<World> clone() const override {
        auto copy = std::make_unique<Climb>(height_);
        copy->rung_ = rung_;
        copy->steps_ = steps_;
        return copy;
    }

    void draw(Frame& frame, game::Camera /*camera*/) const override {
        game::drawStatus(frame, {{"Rung", rung_}});
        frame.grid.reset({{0, 0}, {1, height_ + 1}});
        frame.grid.put({0, rung_}, {'@'});
        frame.focus = {0, rung_};
    }

private:
    int height_;
    int rung_ = 0;
    long long steps_ = 0;
};

const game::GameKind& ladderKind();

class Ladder final : public game::Game {
public:
    explicit Ladder(int height)
        : Game{ladderKind(),
               {{}, counted(height, "rung"), 1, {{{'@'}, "you"}}},
               game::Controls{{{'w', game::Action::Up, "up"},
                               {'s', game::Action::Down, "down"},
                               {'q', game::Action::Quit, "quit"}}}},
          height_{height} {}

    [[nodiscard]] std::unique_ptr<game::World> start() const override {
        return std::make_unique<Climb>(height_);
    }
    [[nodiscard]] game::Files files() const override {
        return {{std::string{game::kEntryFile}, "ladder " + std::to_string(height_)}};
    }

private:
    int height_;
};

std::optional<int> heightIn(const game::SourceFile& file) {
    std::string_view line = file.lines().empty() ? "" : std::string_view{file.lines().front().text};
    return takeWord(line) == "ladder" ? parseNumber<int>(line) : std::nullopt;
}

const game::GameKind& ladderKind() {
    static const game::GameKind kKind{
        .name = "ladder",
        .unit = "step",
        .rules = {"Climb to the top."},
        .transcript = {.ignored = {false, "Up or down.\n"},
                       .won = {true, "On top, at {}.\n"},
                       .lost = {false, "You fell.\n"},
                       .quit = {false, "Bye.\n"}},
        .formats = {{[](const game::SourceFile& file) { return heightIn(file) ? 1 : 0; },
                     [](const game::SourceFile& file,
                        game::Reading& /*reading*/) -> std::shared_ptr<const game::Game> {
                         return std::make_shared<Ladder>(heightIn(file).value_or(1));
                     },
                     false}},
    };
    return kKind;
}

TEST_CASE("a new kind of game, with no solver, generator or shared world") {
    const std::array kinds{&ladderKind()};
    FakeServer server{game::Catalogue{{{"short", game::loadFiles({{"game.txt", "ladder 3"}}, kinds)}}},
                      kinds};
    auto client = std::make_unique<TextClient>(server);
    const auto answer = [&](const std::string& input) {
        const std::string atOnce = client->send(input);
        server.wait();
        return atOnce + client->read();
    };

    SECTION("is listed, played, ranked and replayed") {
        CHECK_THAT(answer("games\n"), has("short  ladder   3 rungs"));
        CHECK_THAT(answer("play short\nwx\n/help\n"),
                   has("Rung: 1\n******\n* @  *") && has("Up or down.") && has("Climb to the top."));
        const std::string won = answer("ww\n");
        CHECK_THAT(won, has("On top, at 3.\nThat is 1st of 1."));
        CHECK_THAT(answer("replay " + wordAfter(won, "replay ") + "\nnext 9\n"), has("*   @*"));
    }
    SECTION("has quitting, restarting and undoing without writing them") {
        CHECK_THAT(answer("play short\nww\n/restart\n"), EndsWith("*@   *\n******\nEnter input: "));
        CHECK_THAT(answer("/undo\n"), has("Rung: 2"));
        CHECK_THAT(answer("q"), StartsWith("Bye.\n"));
    }
    SECTION("is saved, and resumed after a restart without its file") {
        const std::string token = wordAfter(answer("play short\nww"), "resume ");
        client.reset();
        server.restart(game::Catalogue{{}});
        CHECK_THAT(TextClient{server}.send("resume " + token + '\n'), has("Rung: 2"));
    }
    SECTION("can be raced, but not shared") {
        CHECK_THAT(answer("host short coop\n"), StartsWith("There is no coop mode for ladder."));
        TextClient rival{server};
        rival.send("join " + wordAfter(answer("host short race\n"), "\nRoom ") + '\n');
        answer("start\n");
        server.wait(3s);
        CHECK_THAT(answer("w"), has("*2@  *"));
    }
    SECTION("says plainly that it has no hints, no par and no computer players") {
        const std::string noSolver =
            "There is no solver for ladder, so it has no hints and no computer players.";
        CHECK_THAT(answer("top short\n"),
                   StartsWith("Scores for short: no par, as this kind of game has no solver"));
        CHECK_THAT(answer("host short race\nbot\nleave\n"), has(noSolver));
        CHECK_THAT(answer("play short\n/hint\nwww"), has(noSolver) && has("That is 1st of 1."));
        NativeClient screen{server, {Display::FullScreen, "", "play short"}};
        CHECK_THAT(screen.screen(), has("short  no par"));
    }
}

}  // namespace

}  // namespace warren::test
