#include <fmt/core.h>

#include <algorithm>

#include "client/grade/rules.hpp"
#include "server/game/buildings.hpp"

namespace warren::client {
namespace {

/// Rows, with `o` for the start, `B` for a building's corner, and `$`, `*` and `X` as in a frame.
using Sketch = std::vector<std::string>;

struct Controls {
    /// Left, right, up, down and quit. Empty for an empty line.
    std::string keys = "adwsq";
    std::string icons = "AB";
};

// With `random`, each tag's lines are in no order.
std::string boardText(const Sketch& rows, const Controls& controls, game::Random* random = nullptr) {
    const auto cellsOf = [&](char symbol) {
        std::vector<std::string> cells;
        for (std::size_t y = 0; y < rows.size(); ++y) {
            for (auto x = rows[y].find(symbol); x != std::string::npos; x = rows[y].find(symbol, x + 1)) {
                const auto place = random != nullptr ? random->between(0, static_cast<int>(cells.size()))
                                                     : std::ssize(cells);
                cells.insert(cells.begin() + place, fmt::format("{} {}\n", y, x));
            }
        }
        return cells;
    };
    std::string text = fmt::format("{} {}\n", rows.size(), rows.front().size());
    for (const char& key : controls.keys) {
        text += fmt::format("{}{}", &key == controls.keys.data() ? "" : " ", key);
    }
    text += fmt::format("\n{} {} {}", controls.icons[0], controls.icons[1], cellsOf('o').at(0));
    for (const auto& [tag, symbol] : {std::pair{'B', 'B'}, {'E', 'X'}, {'I', '$'}, {'P', '*'}}) {
        for (const std::string& cell : cellsOf(symbol)) {
            text += fmt::format("{} {}", tag, cell);
        }
    }
    return text;
}

Case board(std::string name, const Sketch& rows, std::string keys, const Controls& controls = {}) {
    return {std::move(name), {{std::string{game::kEntryFile}, boardText(rows, controls)}}, std::move(keys)};
}

// The start and an item, in opposite corners.
Sketch emptyBoard(std::size_t height, std::size_t width) {
    Sketch rows(height, std::string(width, '.'));
    rows.front().front() = 'o';
    rows.back().back() = '$';
    return rows;
}

std::vector<Case> casesOfSizes() {
    std::vector<Case> cases;
    for (const auto& [height, width] :
         {std::pair{3U, 5U}, {1U, 2U}, {2U, 1U}, {4U, 4U}, {5U, 4U}, {10U, 20U}, {21U, 9U}, {60U, 110U}}) {
        cases.push_back(board(fmt::format("{}x{}", height, width), emptyBoard(height, width), ""));
    }
    cases.push_back(board("start-elsewhere", {".....", "...o.", "$...."}, ""));
    return cases;
}

// One for each count of keys from `least` to `most`. The row starts with the player and an orb.
std::vector<Case> afterAnOrb(int least, int most, const auto& caseFor) {
    std::vector<Case> cases;
    for (int count = least; count <= most; ++count) {
        const auto [row, keys] = caseFor(count);
        cases.push_back(board(fmt::format("key-{}", count), {"o*" + row + "..$"}, "d" + keys));
    }
    return cases;
}

std::pair<std::string, std::string> enemyAtKey(int count) {
    return {repeated(".", count - 1) + "X", repeated("d", count)};
}

std::pair<std::string, std::string> orbAtKey(int count) {
    return {repeated(".", count - 1) + "*........", repeated("d", count + 8)};
}

std::vector<Case> casesOfBuildings() {
    const Sketch rows{"o.......$", ".B.......", ".........", ".........", ".........", "........."};
    return {board("top", rows, repeated("ds", 6)),
            board("left", rows, repeated("sd", 4)),
            board("door", rows, "sssss" + repeated("dw", 6)),
            board("right", rows, "ddddddd" + repeated("sa", 4)),
            board("all-round", rows, "dddddddsssssaaaaaaawwwww"),
            board("second-building",
                  {"B............", "......oB.....", ".............", ".............", "$............"},
                  "dasdssssd")};
}

std::vector<Case> casesOfKeys() {
    std::vector<Case> cases;
    for (const auto& [name, keys] : {std::pair<std::string, std::string>{"letters", "jlikx"},
                                     {"q-is-left", "qezsa"},
                                     {"swapped", "daswq"},
                                     {"capitals", "ADWSQ"},
                                     {"both-cases", "aAbBc"},
                                     {"digits", "46820"},
                                     {"tags", "BEIPX"},
                                     {"signs", "<>^%/"}}) {
        // Each move, and then those of the usual keys that now mean something else, or nothing.
        std::string played{keys[1], keys[1], keys[3], keys[0], keys[2]};
        std::ranges::copy_if(std::string_view{"adwsq"}, std::back_inserter(played),
                             [quit = keys[4]](char key) { return key != quit; });
        cases.push_back(board(name, {".......", "..o....", ".......", "......$"}, played, {keys}));
    }
    return cases;
}

std::vector<Case> casesOfIcons() {
    std::vector<Case> cases;
    for (const auto& [name, icons] : {std::pair{"item-and-orb", "$*"},
                                      {"orb-and-item", "*$"},
                                      {"corpse-and-enemy", "@X"},
                                      {"enemy-and-corpse", "X@"},
                                      {"wall-and-door", "-&"},
                                      {"the-same", "OO"},
                                      {"digits", "07"},
                                      {"signs", "%\\"}}) {
        // It bumps where it stands, turns back over its own trail, and meets one of each thing.
        cases.push_back(board(name, {"o.$.*X.......X$"}, "wdadddaddwdaddddddddd", {"adwsq", icons}));
        cases.push_back(board(fmt::format("{}-win", name), {"o$*X$"}, "dddd", {"adwsq", icons}));
    }
    return cases;
}

Case crowdedBoard() {
    Sketch rows(12, "*" + repeated("X$$X*", 5));
    rows.front().replace(0, 2, "o*");
    // To and fro over every cell.
    return board("hundreds-of-things", rows, repeated(repeated("d", 25) + 's' + repeated("a", 25) + 's', 6));
}

// Cells that a building covers become '#', which stands for nothing in a file.
void addBuilding(Sketch& rows, game::Random& random) {
    const auto [height, width] = game::kBuildingSize;
    if (std::ssize(rows) <= height || std::ssize(rows.front()) <= width) {
        return;
    }
    const auto y = static_cast<std::size_t>(random.between(0, static_cast<int>(rows.size()) - height));
    const auto x = static_cast<std::size_t>(random.between(0, static_cast<int>(rows.front().size()) - width));
    const std::span under = std::span{rows}.subspan(y, static_cast<std::size_t>(height));
    if (std::ranges::all_of(under,
                            [x](const std::string& row) { return row.substr(x).starts_with("......"); })) {
        for (std::string& row : under) {
            row.replace(x, 6, "######");
        }
        rows[y][x] = 'B';
    }
}

Case randomBoard(int number, game::Random& random) {
    const int height = random.between(2, 12);
    const int width = random.between(3, 24);
    Sketch rows(static_cast<std::size_t>(height), repeated(".", width));
    for (int tries = random.between(0, 4); tries > 0; --tries) {
        addBuilding(rows, random);
    }
    std::vector<char*> empty;
    for (std::string& row : rows) {
        for (char& cell : row) {
            if (cell == '.') {
                empty.insert(empty.begin() + random.between(0, static_cast<int>(empty.size())), &cell);
            }
        }
    }
    const int sixth = static_cast<int>(empty.size()) / 6;
    std::string things = "o" + repeated("$", random.between(1, std::min(sixth, 10)));
    things += repeated("*", random.between(0, std::min(sixth, 6)));
    things += repeated("X", random.between(0, std::min(sixth, 14)));
    for (std::size_t i = 0; i < things.size(); ++i) {
        *empty[i] = things[i];
    }
    const Controls controls{random.pick(std::array{"adwsq", "", "hlkjz", "qwert", "12345"}),
                            random.pick(std::array{"AB", "oO", "$*", "X@", "pp"})};
    Case made{
        std::to_string(number), {{std::string{game::kEntryFile}, boardText(rows, controls, &random)}}, ""};
    const std::string moves = controls.keys.empty() ? "adws" : controls.keys.substr(0, 4);
    made.keys = wanderingKeys(*made.load(), repeated(moves, 4) + "?N", random);
    return made;
}

}  // namespace

std::vector<Rule> orbsRules(game::Random& random) {
    const Sketch open{".....", "..o..", ".....", "....$"};
    const Sketch ringed{".X.$", "XoX.", ".X.."};
    const Sketch beside{"..B.....", "........", "........", "........", "o*.X...$"};
    std::vector<Case> randomCases;
    for (int number = 1; number <= kRandomCases; ++number) {
        randomCases.push_back(randomBoard(number, random));
    }
    return {
        {"frame", "A frame is the score, the items remaining, and the board in a border of *.",
         casesOfSizes()},
        {"things",
         "Items are $, orbs * and enemies X.",
         {board("each", {"o....", ".$*X.", "....."}, ""), board("corners", {"$..X", ".o..", "*..$"}, ""),
          board("twelve-items", {"o$$$$$$", "$$$$$$."}, "")}},
        {"buildings",
         "A building is 4 rows by 6 columns of -, with && for its door.",
         {board("one", {"o.......", ".B......", "........", "........", "........", ".......$"}, ""),
          board("in-corners",
                {"B......o....$", ".......B.....", ".............", ".............", "............."}, ""),
          board("side-by-side", {"B.....B.....o", ".............", ".............", "............$"}, "")}},
        {"moving",
         "A movement key takes one step, and prints a frame.",
         {board("left", open, "a"), board("right", open, "d"), board("up", open, "w"),
          board("down", open, "s"), board("round", open, "wddsaaaassdw")}},
        {"border",
         "The border blocks a step, and a frame is still printed.",
         {board("left", open, "aaaad"), board("right", open, "dddda"), board("top", open, "wwws"),
          board("bottom", open, "ssssw"), board("one-row", {"o.$"}, "wsadws"),
          board("one-column", {"o", ".", "$"}, "adwsad")}},
        {"solid-buildings", "A building blocks a step, and so does its door.", casesOfBuildings()},
        {"unknown-keys",
         "An unknown key prints 'Invalid input.' and the prompt, with no frame.",
         {board("letter", open, "x"), board("several", open, "xdyzs"), board("capitals", open, "ADWSQ"),
          board("digits-and-signs", open, "01?%#/")}},
        {"items",
         "An item is removed, and scores 1.",
         {board("one", {"o$.$"}, "d"), board("only-once", {"o$..$"}, "ddaadd"),
          board("each-way", {".$.$", "$o$.", ".$.."}, "wsdaswad")}},
        {"quitting",
         "The quit key prints 'You have quit.' and the final score.",
         {board("at-once", open, "q"), board("with-a-score", {"o$$$.$"}, "dddq"),
          board("score-of-eleven", {"o$$$$$$$$$$$.$"}, repeated("d", 11) + 'q')}},
        {"winning",
         "The last item prints the congratulations and the final score, with no frame.",
         {board("one-item", {"o$"}, "d"), board("three-items", {"o$.", ".$$"}, "dsd"),
          board("with-things-left", {"o$.X*"}, "d")}},
        {"dying",
         "An enemy kills a player without power: a frame with @ on its cell, then 'You have died.'",
         {board("left", ringed, "a"), board("right", ringed, "d"), board("up", ringed, "w"),
          board("down", ringed, "s"), board("with-a-score", {"o$$X$"}, "ddd"),
          board("passing-by", {"o...", "XXX$"}, "dddaa")}},
        {"orbs",
         "An orb is removed, scores nothing, and the powered icon shows.",
         {board("one", {"o*..$"}, "ddaa"), board("then-an-item", {"o*$.$"}, "ddd"),
          board("then-the-last-item", {"o*$"}, "dd")}},
        {"power-runs-out",
         "Power is 7, each movement key takes 1, and the usual icon returns at 0.",
         {board("straight", {"o*..........$"}, repeated("d", 10)),
          board("over-the-same-cell", {"o*.$"}, "d" + repeated("da", 6)),
          board("a-later-orb", {"o..........*.........$"}, repeated("d", 19))}},
        {"eating", "With power, an enemy is removed and scores 1, up to the sixth key after an orb.",
         [] {
             std::vector<Case> cases = afterAnOrb(1, 6, enemyAtKey);
             cases.push_back(board("six-in-a-row", {"o*XXXXXX$"}, repeated("d", 8)));
             cases.push_back(board("stays-eaten", {"o*X.$"}, "dd" + repeated("da", 6)));
             return cases;
         }()},
        {"seventh-key", "Power drops before the step, so the seventh key after an orb is unprotected.",
         afterAnOrb(7, 9, enemyAtKey)},
        {"second-orb", "Another orb makes power 7 again; it does not add up.", afterAnOrb(1, 8, orbAtKey)},
        {"bumps-cost-power",
         "A blocked step takes power too.",
         {board("border", {"o*..$"}, "d" + repeated("w", 8)), board("border-then-eat", {"o*X.$"}, "dwwwwwd"),
          board("border-then-die", {"o*X.$"}, "dwwwwwwd"), board("building", beside, "dd" + repeated("w", 7)),
          board("building-then-eat", beside, "ddwwwwd"), board("building-then-die", beside, "ddwwwwwd")}},
        {"unknown-keys-are-free",
         "An unknown key takes no power.",
         {board("then-eat", {"o*X.$"}, "d" + repeated("x", 8) + 'd'),
          board("between-steps", {"o*........$"}, "d" + repeated("xd", 8))}},
        {"default-keys",
         "An empty line of keys means a d w s q.",
         {board("each", open, "adwsxq", {""}), board("a-whole-game", {"o*X", "..$"}, "dds", {"", "oO"})}},
        {"custom-keys", "The file's keys are left, right, up, down and quit, and may be any characters.",
         casesOfKeys()},
        {"icons", "Icons may look like things, so the rules go by state and not by what is drawn.",
         casesOfIcons()},
        {"large-boards",
         "A board may be large, and hold any number of things.",
         {crowdedBoard(), board("wide", emptyBoard(2, 300), repeated("d", 299) + 's'),
          board("tall", emptyBoard(270, 2), repeated("s", 269) + 'd')}},
        {"random", "All the rules hold together, on random boards.", std::move(randomCases)},
    };
}

}  // namespace warren::client
