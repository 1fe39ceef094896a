#include "tests/support/catch.hpp"
#include "tests/support/lone_room.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;
using match::Ending;
using match::Mode;
using match::News;
using match::State;
using Standings = std::vector<std::pair<int, State>>;
using NewsList = std::vector<News>;
using Seats = std::vector<match::Seat>;

std::shared_ptr<const game::Game> strip(const std::string& things) {
    return gameOf("1 10\n\nA B 0 1\nI 0 9\n" + things);
}

Standings standingsIn(const LoneRoom& room) {
    Standings standings;
    for (const match::Seat seat : room.match().players()) {
        standings.emplace_back(room.match().standing(seat).score, room.match().standing(seat).state);
    }
    return standings;
}

/// Of a game that has been reported as over, once.
match::Results finalResults(const LoneRoom& room) {
    REQUIRE(room.all<rooms::Ended>().size() == 1);
    return room.match().results();
}

/// Each seat, with its place.
std::vector<std::pair<match::Seat, int>> placesIn(const LoneRoom& room) {
    std::vector<std::pair<match::Seat, int>> places;
    for (const match::Placing& placing : finalResults(room).placings) {
        places.emplace_back(placing.seat, placing.place);
    }
    return places;
}

using Places = std::invoke_result_t<decltype(placesIn), const LoneRoom&>;

TEST_CASE("coop orbs") {
    LoneRoom room{strip("P 0 2\nE 0 0\nI 0 4\n"), Mode::Coop, 2};
    room.start();

    SECTION("all start on the start, pass through each other, and have their own power") {
        room.play(0, "dd");
        CHECK_THAT(room.frameOf(0), has("*X2 B$    $*"));
        CHECK_THAT(room.frameOf(1), has("*XA 1$    $*"));
        room.play(1, "ddd");
        CHECK(standingsIn(room) == Standings{{0, State::Powered}, {1, State::Playing}});
    }
    SECTION("there is no pace, and the last item wins for all") {
        room.press(1, "dddddddd");
        CHECK(finalResults(room).ending == Ending::TeamWon);
        CHECK(placesIn(room) == Places{{1, 1}, {0, 2}});
    }
    SECTION("the dead stay dead, and the team loses when all are") {
        room.play(0, "add");
        room.wait(1min);
        CHECK(standingsIn(room) == Standings{{0, State::Dead}, {0, State::Playing}});
        room.play(1, "a");
        CHECK(room.news() == NewsList{{News::Kind::Died, 0}, {News::Kind::Died, 1}});
        CHECK(finalResults(room).ending == Ending::TeamLost);
    }
    SECTION("the team loses when the last one alive leaves") {
        room.play(0, "a");
        room.leave(1);
        CHECK(finalResults(room).ending == Ending::TeamLost);
    }
    SECTION("the dead cannot come back to life by joining again") {
        room.play(0, "a");
        room.leave(0);
        CHECK(reasonOf([&] { room.join(); }) == Reason::DiedHere);
    }
    SECTION("one may join late") {
        room.play(0, "ddd");
        room.join();
        CHECK_THAT(room.frameOf(2), has("Items remaining: 1") && has("*XA  1    $*"));
    }
}

TEST_CASE("coop portals share the items and the moves, and advance or lose together") {
    const std::string level = "0\n1 3\nright\nM 3 7\nI 0 1 1\nI 0 1 5\nN 4\n";
    LoneRoom room{campaignOf({1, 9}, {level, level}), Mode::Coop, 2};
    room.start();
    room.play(0, "ww");
    CHECK_THAT(room.frameOf(1), has("Items remaining: 1\nMoves remaining: 2") && has("*~|$ > 1|~*"));
    room.play(1, "aaww");
    CHECK(room.news() == NewsList{{News::Kind::ClearedLevel, 1, 1}});
    CHECK_THAT(room.frameOf(0), StartsWith("Level: 2") && has("*~|$ > $|~*"));
    CHECK(standingsIn(room) == Standings{{1, State::Playing}, {1, State::Playing}});
    room.play(0, "ww");
    room.play(1, "ww");
    CHECK(finalResults(room).ending == Ending::TeamLost);
}

TEST_CASE("versus") {
    LoneRoom room{strip("P 0 3\nE 0 7\nI 0 5\n"), Mode::Versus, 2};
    room.start();
    REQUIRE_THAT(room.frameOf(0), has("* A2* $ X $*"));

    SECTION("players block each other") {
        room.play(0, "d");
        CHECK_THAT(room.frameOf(0), has("* A2* $ X $*"));
    }
    SECTION("a powered player eats an unpowered one, who returns near their start after 3 s") {
        room.play(1, "da");
        room.press(1, "a");
        CHECK(standingsIn(room) == Standings{{0, State::Dead}, {1, State::Powered}});
        CHECK(room.news() == NewsList{{News::Kind::Ate, 1, 0}});
        room.wait(2999ms);
        CHECK(room.match().standing(0).state == State::Dead);
        room.wait(1ms);
        CHECK_THAT(room.frameOf(0), has("* 2A  $ X $*"));
    }
    SECTION("the seventh key after an orb eats nobody") {
        room.play(1, "dawwwwwa");
        CHECK(standingsIn(room) == Standings{{0, State::Playing}, {0, State::Playing}});
    }
    SECTION("someone killed by an enemy keeps their score and returns") {
        room.play(1, "dwwwwwwdddd");
        CHECK(standingsIn(room) == Standings{{0, State::Playing}, {1, State::Dead}});
        room.wait(3s);
        CHECK_THAT(room.frameOf(1), has("* 1A    X $*"));
    }
    SECTION("it ends when the items are gone, and the highest score wins") {
        room.play(1, "ddddddd");
        CHECK(finalResults(room).seats == Seats{1});
        CHECK(finalResults(room).placings.front().points == 3);
        CHECK(placesIn(room) == Places{{1, 1}, {0, 2}});
    }
    SECTION("it ends a minute after the last score") {
        room.wait(30s);
        room.play(1, "dd");
        room.press(1, "d");
        room.wait(59'999ms);
        CHECK(room->isUnderWay());
        room.wait(1ms);
        CHECK(room.news() == NewsList{{News::Kind::StalemateSoon}, {News::Kind::Stalemate}});
        CHECK(finalResults(room).seats == Seats{1});
    }
    SECTION("ties are shared") {
        room.wait(1min);
        CHECK(finalResults(room).seats == Seats{0, 1});
        CHECK(placesIn(room) == Places{{0, 1}, {1, 1}});
    }
    SECTION("someone who has left is out of the way, and cannot win") {
        room.play(1, "ddd");
        room.leave(1);
        room.play(0, "dddd");
        CHECK_THAT(room.frameOf(0), has("*     A X $*"));
        room.wait(1min);
        CHECK(placesIn(room) == Places{{0, 1}, {1, 0}});
        CHECK(finalResults(room).placings.back().hasLeft);
    }
    SECTION("nobody joins late") {
        CHECK(reasonOf([&] { room.join(); }) == Reason::RoomStarted);
    }
}

TEST_CASE("powered players block each other") {
    LoneRoom room{strip("P 0 0\nP 0 3\n"), Mode::Versus, 2};
    room.start();
    room.play(0, "ad");
    room.play(1, "daa");
    CHECK(standingsIn(room) == Standings{{0, State::Powered}, {0, State::Powered}});
}

TEST_CASE("versus starts eight on the nearest free cells, if there are enough") {
    LoneRoom room{gameOf("3 5\n\nA B 1 2\nI 0 0\nE 0 2\n"), Mode::Versus, 8};
    room.start();
    CHECK_THAT(room.frameOf(0), has("*$ X5 *\n* 4A26*\n* 837 *"));

    LoneRoom cramped{gameOf("1 3\n\nA B 0 0\nI 0 2\n"), Mode::Versus, 3};
    CHECK(reasonOf([&] { cramped.start(); }) == Reason::BoardTooSmall);
}

TEST_CASE("a race") {
    LoneRoom room{strip("I 0 3\nE 0 0\n"), Mode::Race, 3};

    SECTION("starts after a countdown of 3 s, for which typed keys wait") {
        room.note(room->start());
        room.press(0, "d");
        room.wait(2999ms);
        const auto count = [](std::size_t seconds) { return News{News::Kind::Countdown, 0, seconds}; };
        CHECK(room.news() == NewsList{count(3), count(2), count(1)});
        CHECK(standingsIn(room) == Standings(3, {0, State::Ready}));
        room.wait(1ms);
        CHECK(room.news().back() == count(0));
        CHECK_THAT(room.frameOf(0), has("*X2A$     $*"));
    }
    SECTION("gives each a world of their own, with the others as ghosts") {
        room.start();
        room.play(0, "ddd");
        CHECK_THAT(room.frameOf(0), has("Items remaining: 1") && has("*X2  A    $*"));
        CHECK_THAT(room.frameOf(1), has("Items remaining: 2") && has("*XA $1    $*"));
    }
    SECTION("ranks by order of finishing, and ends when nobody is left in it") {
        room.start();
        room.play(2, "dddddddd");
        room.play(1, "a");
        CHECK(standingsIn(room) == Standings{{0, State::Playing}, {0, State::Out}, {2, State::Finished}});
        room.play(0, "dddddddd");
        CHECK(finalResults(room).ending == Ending::RaceWon);
        CHECK(placesIn(room) == Places{{2, 1}, {0, 2}, {1, 0}});
        const match::Placing::Finish finish =
            finalResults(room).placings.front().finish.value_or(match::Placing::Finish{});
        CHECK((finish.time == 700ms && finish.moves == 8));
    }
    SECTION("ends a minute after the first finish") {
        room.start();
        room.play(2, "dddddddd");
        CHECK(room.news().back() == News{News::Kind::StartedLastMinute, 2, 1});
        room.wait(59'899ms);
        CHECK(room->isUnderWay());
        room.wait(1ms);
        CHECK(finalResults(room).seats == Seats{2});
    }
    SECTION("goes on when someone leaves in the countdown, and a finisher keeps their place") {
        room.note(room->start());
        room.leave(0);
        room.wait(3s);
        room.play(1, "dddddddd");
        room.leave(1);
        room.play(2, "a");
        CHECK(placesIn(room) == Places{{1, 1}, {0, 0}, {2, 0}});
        CHECK(finalResults(room).placings.at(1).hasLeft);
    }
}

TEST_CASE("computer players finish a game in every mode, no faster than people may") {
    const auto [name, mode] = GENERATE(table<std::string, Mode>({
        {"arenas/plaza", Mode::Versus},
        {"arenas/plaza", Mode::Coop},
        {"orbs/moat", Mode::Coop},
        {"orbs/moat", Mode::Race},
        {"portals/stroll", Mode::Race},
        {"tutorial/learn-portals", Mode::Coop},
    }));
    const game::Skill skill = GENERATE(game::Skill::Easy, game::Skill::Hard);
    CAPTURE(name, mode, skill);
    LoneRoom room{game::loadGame(WARREN_GAME_FILES "/" + name + ".txt"), mode, 1};
    room.note(room->addBot(skill));
    room.start();
    room.wait(5min);
    CHECK((mode == Mode::Coop ? finalResults(room).ending == Ending::TeamWon
                              : finalResults(room).seats == Seats{1}));

    match::GameTime last = -1s;
    for (const rooms::Played& played : room.all<rooms::Played>()) {
        if (const match::Event& event = played.step.event; event.isKey()) {
            REQUIRE(event.time - std::exchange(last, event.time) >= match::kPace);
        }
    }
}

TEST_CASE("several computer players do not waste a team's moves, nor stand still when it cannot win") {
    LoneRoom room{game::loadGame(WARREN_GAME_FILES "/portals/origami.txt"), Mode::Coop, 1};
    for (const game::Skill skill : {game::Skill::Easy, game::Skill::Hard, game::Skill::Hard}) {
        room.note(room->addBot(skill));
    }
    room.start();
    room.wait(5min);
    CHECK(finalResults(room).ending == Ending::TeamWon);

    LoneRoom doomed{gameOf("0\n1 1\nup\nM 4 9\nI 0 1 7\nN 5\n"), Mode::Coop, 1};
    doomed.note(doomed->addBot(game::Skill::Easy));
    doomed.start();
    doomed.wait(1min);
    CHECK(finalResults(doomed).ending == Ending::TeamLost);
}

TEST_CASE("the hard computer player beats the easy one") {
    LoneRoom room{game::loadGame(WARREN_GAME_FILES "/arenas/market.txt"), GENERATE(Mode::Versus, Mode::Race),
                  1};
    room.note(room->addBot(game::Skill::Easy));
    room.note(room->addBot(game::Skill::Hard));
    room.start();
    room.wait(5min);
    CHECK(finalResults(room).seats == Seats{2});
}

}  // namespace

}  // namespace warren::test
