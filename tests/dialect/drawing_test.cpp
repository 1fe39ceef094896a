// A full screen is sent only what a key can have changed. These check that against drawing everything.

#include <map>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/dialect/screen_painter.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// As much of a terminal as the screen dialect uses, for ASCII.
class Emulator {
public:
    /// The cells that are not plain blanks: each one's style and character.
    using Cells = std::map<Point, std::string>;

    const Cells& take(std::string_view bytes) {
        while (!bytes.empty()) {
            const std::size_t length = bytes.front() == '\x1b' ? bytes.find_first_of("HJKmhl") + 1 : 1;
            if (length > 1) {
                obey(bytes.substr(2, length - 3), bytes[length - 1]);
            } else if (bytes.front() == ' ' && style_ == "0") {
                cells_.erase({cursor_.y, cursor_.x++});
            } else {
                cells_[{cursor_.y, cursor_.x++}] = style_ + bytes.front();
            }
            bytes.remove_prefix(length);
        }
        return cells_;
    }

private:
    void obey(std::string_view arguments, char command) {
        const std::vector<std::string_view> numbers = split(arguments.empty() ? "1;1" : arguments, ';');
        if (command == 'H') {
            cursor_ = {parseNumber<int>(numbers.at(0)).value_or(0),
                       parseNumber<int>(numbers.at(1)).value_or(0)};
        } else if (command == 'J') {
            cells_.clear();
        } else if (command == 'K') {
            cells_.erase(cells_.lower_bound(cursor_), cells_.lower_bound({cursor_.y + 1, 0}));
        } else if (command == 'm') {
            style_ = arguments;
        }
    }

    Cells cells_;
    Point cursor_;
    std::string style_ = "0";
};

game::Catalogue gamesToDraw() {
    return game::Catalogue{{{"demo", game::loadGame(WARREN_GAME_FILES "/demo_game1.txt")},
                            {"power", gameOf("2 30\n\nA B 0 0\nP 0 1\nE 1 3\nI 0 3\nI 1 29\n")}}};
}

/// Solo and with a computer player, through levels, power, endings, undoing, hints and chat.
std::pair<std::string, std::string> openingAndKeys(game::Random& random) {
    const std::string opening =
        random.pick(std::array{"play demo", "play power", "host demo coop", "host power versus"});
    std::string keys{opening.starts_with("host") ? "\r" : ""};
    keys += opening.find("demo") != std::string::npos ? kDemoWin.substr(0, 6) : "dd";
    for (int i = 0; i < 60; ++i) {
        keys += random.pick(std::array{"w", "w", "w", "a", "s", "d", "d", "d", "u", "h", "x", "thi\r"});
    }
    return {opening, keys};
}

/// For rows that are plain, apart from the border.
Emulator::Cells cellsOf(const std::vector<Line>& rows) {
    Emulator::Cells cells;
    int y = 0;
    for (const Line& row : rows) {
        Point cell{++y, 0};
        for (const char glyph : plainText(row)) {
            if (++cell.x; glyph != ' ') {
                cells[cell] = (glyph == kBorder.glyph ? "0;2" : "0") + std::string{glyph};
            }
        }
    }
    return cells;
}

TEST_CASE("a large map is painted in parts, and ends up as its layout says") {
    const Size terminal = GENERATE(Size{600, 600}, Size{160, 140});
    game::Random random{1};
    dialect::ScreenPainter painter;
    Emulator emulator;
    int inParts = 0;
    // A new map; the same with another footer; a moved focus; a menu; and the map again.
    for (const int step : {0, 1, 2, 3, 4}) {
        Frame frame{{lineOf("Header")},
                    {},
                    {},
                    {lineOf(std::string(step == 1 ? 9U : 4U, 'f'))},
                    {step == 2 ? 150 : 5, 5}};
        if (step == 3) {
            frame.body = {lineOf("A menu")};
        } else {
            frame.grid.reset({{step, 0}, {170, 150}}, {step == 1 ? '.' : '~'});
            frame.grid.put({random.between(5, 99), random.between(0, 99)}, {'$'});
        }
        std::string bytes;
        while (!painter.paint(bytes, frame, Footer::Drawn, terminal)) {
            ++inParts;
        }
        REQUIRE((emulator.take(bytes) == cellsOf(layOut(frame, terminal))));
    }
    CHECK(inParts >= 3);
}

TEST_CASE("a telnet screen that is touched up is the same as one that is drawn afresh") {
    game::Random random{GENERATE(range(1U, 13U))};
    const auto [opening, keys] = openingAndKeys(random);
    FakeServer server{gamesToDraw()};
    TextClient client{server};
    client.send(opening + "\r\n/bot easy\r\n/screen\r\n");
    const std::string size{'\0', random.pick(std::array{'\x14', '\x50'}), '\0',
                           random.pick(std::array{'\x09', '\x20'})};
    Emulator terminal;
    terminal.take(client.send("\xff\xfb\x1f\xff\xfa\x1f" + size + "\xff\xf0"));
    for (const char key : keys) {
        terminal.take(client.send({&key, 1}));
        server.wait(300ms);
        const Emulator::Cells touchedUp = terminal.take(client.read());
        REQUIRE_FALSE(touchedUp.empty());
        REQUIRE(touchedUp == terminal.take(client.send("\f")));
    }
}

TEST_CASE("a native client's footer is never out of date") {
    game::Random random{GENERATE(range(1U, 13U))};
    const auto [opening, keys] = openingAndKeys(random);
    FakeServer server{gamesToDraw()};
    NativeClient client{server, {Display::FullScreen, "", opening, true}};
    for (const char key : keys) {
        client.type({&key, 1});
        server.wait(300ms);
        const std::string before = client.screen();
        server.app().replace(server.app().catalogue(), {});  // Has everything drawn anew.
        REQUIRE(before == client.screen());
    }
}

}  // namespace
}  // namespace warren::test
