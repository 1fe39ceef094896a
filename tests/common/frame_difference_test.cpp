#include "common/frame_difference.hpp"

#include "common/unicode.hpp"
#include "common/wire.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

void changeLines(game::Random& random, std::vector<Line>& lines) {
    if (random.oneIn(3)) {
        lines.resize(static_cast<std::size_t>(random.between(0, 4)));
    }
    for (Line& line : lines) {
        if (random.oneIn(3)) {
            line.assign(
                static_cast<std::size_t>(random.between(0, 2)),
                {"né" + std::to_string(random.between(0, 9)), static_cast<Style>(random.between(0, 63))});
        }
    }
}

void changeFrame(game::Random& random, Frame& frame) {
    changeLines(random, frame.header);
    changeLines(random, frame.body);
    changeLines(random, frame.footer);
    const auto point = [&](int reach) {
        return Point{random.between(-reach, reach), random.between(-reach, reach)};
    };
    const auto size = [&] { return Size{random.between(0, 12), random.between(0, 40)}; };
    if (random.oneIn(10)) {
        frame.grid.reset({point(10), size()});
    }
    frame.grid.scrollTo(frame.grid.window().corner + point(random.oneIn(5) ? 50 : 1));
    for (int i = random.between(0, 4); i > 0; --i) {
        frame.grid.fill(
            {frame.grid.window().corner + point(10), size()},
            {static_cast<char>(random.between(' ', '~')), static_cast<Style>(random.between(0, 63))});
    }
    frame.focus = point(20);
}

TEST_CASE("applying a difference gives the frame") {
    game::Random random{GENERATE(range(1U, 21U))};
    Frame frame;
    SentFrame atServer;
    Frame atClient;
    for (int step = 0; step < 100; ++step) {
        changeFrame(random, frame);
        std::string difference;
        appendDifference(difference, atServer, frame);
        applyDifference(atClient, difference);
        REQUIRE(atClient == frame);
    }
}

TEST_CASE("a difference of thousands of runs gives the frame") {
    game::Random random{1};
    Frame frame;
    SentFrame atServer;
    Frame atClient;
    frame.grid.reset({{}, {100, 100}});
    for (int step = 0; step < 3; ++step) {
        for (int i = 0; i < 5000; ++i) {
            frame.grid.put({random.between(0, 99), random.between(0, 99)},
                           {random.oneIn(2) ? '$' : '*', random.oneIn(2) ? Style::Bold : Style::Plain});
        }
        std::string difference;
        appendDifference(difference, atServer, frame);
        applyDifference(atClient, difference);
        REQUIRE(atClient == frame);
    }
}

TEST_CASE("a damaged difference is refused, or leaves a frame that is safe to show") {
    game::Random random{7};
    Frame frame;
    int refused = 0;
    for (int step = 0; step < 2000; ++step) {
        changeFrame(random, frame);
        SentFrame atServer;
        std::string difference;
        appendDifference(difference, atServer, frame);
        difference[static_cast<std::size_t>(random.between(0, static_cast<int>(difference.size()) - 1))] =
            static_cast<char>(random.between(0, 255));
        Frame atClient;
        try {
            applyDifference(atClient, difference);
        } catch (const ProtocolError&) {
            ++refused;
        }
        std::string text;
        appendText(text, atClient, "");
        REQUIRE(printable(text) == text);
    }
    CHECK(refused > 0);
}

TEST_CASE("differences cannot add up to a frame of any size") {
    Frame frame;
    SentFrame atServer;
    Frame atClient;
    const auto grow = [&] {
        frame.body.push_back(lineOf(std::string(1'000'000, 'x')));
        std::string difference;
        appendDifference(difference, atServer, frame);
        applyDifference(atClient, difference);
    };
    for (int megabytes = 0; megabytes < 16; ++megabytes) {
        grow();
    }
    CHECK_THROWS_AS(grow(), ProtocolError);
}

TEST_CASE("a scrolled grid repeats its edge") {
    Grid grid;
    grid.reset({{}, {2, 4}});
    for (std::size_t i = 0; i < 8; ++i) {
        grid.fillRun(i, 1, {static_cast<char>('a' + i)});
    }
    grid.scrollTo({0, 2});
    CHECK(grid.glyphs() == "cdddghhh");
    grid.scrollTo({-1, -1});
    CHECK(grid.glyphs() == "cccccccc");
}

}  // namespace
}  // namespace warren::test
