#include <fmt/core.h>

#include <algorithm>

#include "client/grade/rules.hpp"
#include "server/game/buildings.hpp"
#include "server/game/direction.hpp"

namespace warren::client {
namespace {

using game::Direction;
using game::kDirections;

constexpr Size kUsualViewport{9, 13};

// `lines` are the tagged ones, but for the moves.
std::string levelOf(int segment, Point start, Direction facing, std::string_view lines, int moves = 30) {
    return fmt::format("{}\n{} {}\n{}\n{}N {}\n", segment, start.y, start.x, nameOf(facing), lines, moves);
}

Case campaign(std::string name, const std::vector<std::string>& levels, std::string keys,
              Size viewport = kUsualViewport) {
    Case made{std::move(name), {}, std::move(keys)};
    std::string list = fmt::format("{} {}\n{}\n", viewport.height, viewport.width, levels.size());
    for (const std::string& level : levels) {
        const std::string path = fmt::format("level{}.txt", made.files.size() + 1);
        made.files[path] = level;
        list += path + '\n';
    }
    made.files[made.entry] = list;
    return made;
}

// A row of three items, straight ahead.
std::string corridor(int moves) {
    return levelOf(0, {1, 1}, Direction::Right, "M 4 8\nI 0 1 2\nI 0 1 4\nI 0 1 5\n", moves);
}

std::string plainRoom(Direction facing, int moves = 30) {
    return levelOf(0, {3, 4}, facing, "M 7 9\nI 0 1 1\n", moves);
}

// The cell that is `steps` inside the portal in that wall.
Point insideOf(Size segment, Direction wall, int steps) {
    const Point middle = segment.middle();
    return std::array<Point, 4>{{{steps, middle.x},
                                 {middle.y, segment.width - 1 - steps},
                                 {segment.height - 1 - steps, middle.x},
                                 {middle.y, steps}}}
        .at(indexOf(wall));
}

std::vector<Case> forEachFacing(const auto& levelFor, const std::string& keys) {
    std::vector<Case> cases;
    cases.reserve(kDirections.size());
    for (const Direction facing : kDirections) {
        cases.push_back(campaign(std::string{nameOf(facing)}, {levelFor(facing)}, keys));
    }
    return cases;
}

std::vector<Case> inPlainRoom(const std::string& keys) {
    return forEachFacing([](Direction facing) { return plainRoom(facing); }, keys);
}

std::vector<Case> casesOfViewports(std::initializer_list<Size> viewports) {
    std::vector<Case> cases;
    for (const Size viewport : viewports) {
        cases.push_back(campaign(fmt::format("{}x{}", viewport.height, viewport.width),
                                 {plainRoom(Direction::Up)}, "", viewport));
    }
    return cases;
}

std::vector<Case> casesOfPortalPlaces() {
    std::vector<Case> cases;
    for (const Size size : {Size{7, 9}, {6, 8}, {7, 8}, {6, 9}, {4, 4}}) {
        const std::string lines = fmt::format(
            "M {} {}\nM 5 5\nI 1 1 1\nP 0 up 1 down\nP 0 left 1 right\nP 1 up 0 down\nP 1 left 0 right\n",
            size.height, size.width);
        cases.push_back(campaign(fmt::format("{}x{}", size.height, size.width),
                                 {levelOf(0, {2, 2}, Direction::Up, lines)}, "", {15, 19}));
    }
    return cases;
}

// Through, a step on, and back again. Odd and even sizes take turns.
std::vector<Case> casesOfWallPairs(bool inOneSegment) {
    constexpr std::array<Size, 4> kSizes{{{7, 9}, {8, 6}, {6, 7}, {9, 8}}};
    std::vector<Case> cases;
    for (const Direction from : kDirections) {
        for (const Direction to : kDirections) {
            const Size near = kSizes.at(indexOf(to));
            const Size far = kSizes.at((indexOf(from) + 1) % kSizes.size());
            const std::string lines =
                fmt::format("M {} {}\nM {} {}\nI 0 1 1\nP 0 {} {} {}\n", near.height, near.width, far.height,
                            far.width, nameOf(from), inOneSegment ? 0 : 1, nameOf(to));
            if (!inOneSegment || from != to) {
                cases.push_back(campaign(fmt::format("{}-to-{}", nameOf(from), nameOf(to)),
                                         {levelOf(0, insideOf(near, from, 2), from, lines)}, "wwwddwww"));
            }
        }
    }
    return cases;
}

std::vector<Case> casesOfWalls() {
    std::vector<Case> cases = inPlainRoom("wwwwww");
    const std::string lines = "M 8 8\nM 5 5\nI 1 1 1\nP 0 up 1 down\nP 0 right 1 left\n";
    cases.push_back(
        campaign("beside-a-portal", {levelOf(0, {1, 2}, Direction::Up, lines)}, "wdwwawdwwwdwawdwwaw"));
    cases.push_back(campaign("with-one-move-left", {levelOf(0, {1, 1}, Direction::Up, lines, 1)}, "wwaww"));
    return cases;
}

std::vector<Case> casesOfSolidBuildings() {
    const std::string lines = "M 8 10\nM 8 10\nB 0 2 2\nI 0 1 8\n";
    return {campaign("top", {levelOf(0, {1, 1}, Direction::Right, lines)}, repeated("wdwa", 6)),
            campaign("left", {levelOf(0, {1, 1}, Direction::Down, lines)}, repeated("wawd", 4)),
            campaign("door", {levelOf(0, {6, 1}, Direction::Right, lines)}, repeated("wawd", 6)),
            campaign("right", {levelOf(0, {6, 8}, Direction::Up, lines)}, repeated("wawd", 4)),
            campaign("in-another-segment", {levelOf(1, {3, 1}, Direction::Right, lines)}, "wwwwww")};
}

Case withPaths(std::string name, std::string entry, std::string_view listed, std::string path) {
    return {std::move(name),
            {{entry, fmt::format("5 9\n1\n{}\n", listed)}, {std::move(path), corridor(9)}},
            "wwww",
            entry};
}

std::vector<Case> casesOfLargeGames() {
    constexpr int kSegments = 120;
    std::string chain = repeated("M 3 4\n", kSegments) + fmt::format("I {} 1 2\n", kSegments - 1);
    for (int id = 1; id < kSegments; ++id) {
        chain += fmt::format("P {} right {} left\n", id - 1, id);
    }
    std::string row = "M 3 304\n";
    for (int x = 2; x < 302; ++x) {
        row += fmt::format("I 0 1 {}\n", x);
    }
    const std::string vast = "M 400 600\nB 0 393 590\nI 0 398 598\n";
    return {campaign("120-segments", {levelOf(0, {1, 1}, Direction::Right, chain, 1000)}, repeated("w", 240),
                     {3, 5}),
            campaign("300-items", {levelOf(0, {1, 1}, Direction::Right, row, 100'000)}, repeated("w", 300),
                     {3, 5}),
            campaign("12-levels", std::vector(12, corridor(5)), repeated("w", 48), {3, 5}),
            campaign("vast-segment", {levelOf(0, {398, 594}, Direction::Right, vast)}, "wwww")};
}

/// Makes one random level. Nothing overlaps, and no item or building is just inside a wall's middle.
class LevelMaker {
public:
    explicit LevelMaker(game::Random& random) : random_{&random} {}

    std::string make() {
        std::string lines;
        for (int count = random_->between(1, 4); count > 0; --count) {
            const Size size{random_->between(5, 12), random_->between(5, 16)};
            lines += fmt::format("M {} {}\n", size.height, size.width);
            segments_.push_back({size, {}});
            for (const Direction wall : kDirections) {
                segments_.back().taken.push_back({insideOf(size, wall, 1), {1, 1}});
            }
        }
        const Point start = place(0, {1, 1}).value_or(insideOf(segments_[0].size, Direction::Up, 1));
        const std::string items = linesFor('I', random_->between(1, 5), {1, 1});
        lines += linesFor('B', random_->between(0, 3), game::kBuildingSize) + items;
        lines += portalLines();
        const Direction facing = random_->pick(kDirections);
        return levelOf(0, start, facing, lines, random_->between(15, 120));
    }

private:
    struct Segment {
        Size size;
        std::vector<Rect> taken;
    };

    std::optional<Point> place(std::size_t id, Size size) {
        constexpr int kTries = 100;
        Segment& segment = segments_[id];
        const Point last{segment.size.height - 1 - size.height, segment.size.width - 1 - size.width};
        for (int i = 0; i < kTries && last.y >= 1 && last.x >= 1; ++i) {
            const Rect area{{random_->between(1, last.y), random_->between(1, last.x)}, size};
            if (std::ranges::none_of(segment.taken, [area](Rect other) {
                    return area.corner.y < other.bottom() && other.corner.y < area.bottom() &&
                           area.corner.x < other.right() && other.corner.x < area.right();
                })) {
                return segment.taken.emplace_back(area).corner;
            }
        }
        return std::nullopt;
    }

    std::string linesFor(char tag, int count, Size size) {
        std::string lines;
        for (; count > 0 || (tag == 'I' && lines.empty()); --count) {
            const auto id =
                static_cast<std::size_t>(random_->between(0, static_cast<int>(segments_.size()) - 1));
            if (const std::optional<Point> corner = place(id, size)) {
                lines += fmt::format("{} {} {} {}\n", tag, id, corner->y, corner->x);
            }
        }
        return lines;
    }

    std::string portalLines() {
        std::vector<std::string> walls;
        for (std::size_t id = 0; id < segments_.size(); ++id) {
            for (const Direction wall : kDirections) {
                walls.insert(walls.begin() + random_->between(0, static_cast<int>(walls.size())),
                             fmt::format("{} {}", id, nameOf(wall)));
            }
        }
        std::string lines;
        for (std::size_t i = random_->oneIn(2) ? 0 : 2; i < walls.size(); i += 2) {
            lines += fmt::format("P {} {}\n", walls[i], walls[i + 1]);
        }
        return lines;
    }

    game::Random* random_;
    std::vector<Segment> segments_;
};

Case randomCampaign(int number, game::Random& random) {
    std::vector<std::string> levels(static_cast<std::size_t>(random.between(1, 3)));
    std::ranges::generate(levels, [&random] { return LevelMaker{random}.make(); });
    Case made = campaign(std::to_string(number), levels, "", {random.between(3, 14), random.between(3, 22)});
    made.keys = wanderingKeys(*made.load(), "wwwwwwaadds", random);
    return made;
}

}  // namespace

std::vector<Rule> portalsRules(game::Random& random) {
    using enum Direction;
    const std::string linked = "M 5 5\nM 5 6\nI 0 1 1\nI 0 2 2\nI 1 2 2\nP 0 right 1 left\n";
    const std::string twoRooms = "M 5 5\nM 9 12\nB 1 2 2\nI 0 1 1\nI 1 7 10\n";
    std::vector<Case> randomCases;
    for (int number = 1; number <= kRandomCases; ++number) {
        randomCases.push_back(randomCampaign(number, random));
    }
    return {
        {"frame", "A frame is the level, the items and moves remaining, and the viewport in a border of *.",
         casesOfViewports({{9, 13}, {7, 9}, {3, 5}, {1, 1}, {21, 41}})},
        {"viewport-middle", "The player is at row (height-1)/2 and column (width-1)/2 of the viewport.",
         casesOfViewports({{10, 14}, {10, 13}, {9, 14}, {2, 2}, {20, 25}, {44, 100}})},
        {"facing", "The player is drawn as ^, >, v or <.", inPlainRoom("")},
        {"segments",
         "Only the player's own segment is drawn, with its items; all outside it is ~.",
         {campaign("the-first", {levelOf(0, {2, 2}, Up, twoRooms)}, ""),
          campaign("the-third", {levelOf(2, {1, 3}, Up, "M 5 5\nM 9 9\nM 4 7\nI 0 1 1\nI 2 2 5\n")}, ""),
          campaign("one-cell", {levelOf(0, {1, 1}, Up, "M 3 3\nM 5 5\nI 1 1 1\n")}, ""),
          campaign("far-corner", {levelOf(0, {28, 38}, Up, "M 30 40\nI 0 1 1\nI 0 24 32\nI 0 23 38\n")},
                   "")}},
        {"buildings",
         "A building is 4 rows by 6 columns of dots, with && for its door.",
         {campaign("whole", {levelOf(1, {1, 4}, Up, twoRooms)}, "", {17, 21}),
          campaign("partly-in-view",
                   {levelOf(0, {7, 9}, Up, "M 15 19\nB 0 2 2\nB 0 2 11\nB 0 9 2\nB 0 9 11\nI 0 1 1\n")}, "",
                   {7, 11}),
          campaign("against-the-walls", {levelOf(0, {1, 7}, Up, "M 6 15\nB 0 1 1\nB 0 1 8\nI 0 4 7\n")}, "",
                   {11, 17})}},
        {"portal-places", "A portal is @, at row (height-1)/2 or column (width-1)/2 of its wall.",
         casesOfPortalPlaces()},
        {"turning", "a turns left and d turns right, and neither costs a move.", inPlainRoom("aaaaddddad")},
        {"stepping", "w steps forward and costs a move, and the map scrolls.", inPlainRoom("wwddw")},
        {"s-key", "s changes nothing, and prints a frame.", inPlainRoom("swss")},
        {"walls", "A wall blocks a step, which then costs no move.", casesOfWalls()},
        {"solid-buildings", "A building blocks a step, and so does its door; that costs no move.",
         casesOfSolidBuildings()},
        {"items",
         "Stepping on an item collects it.",
         {campaign("one", {corridor(9)}, "ww"), campaign("only-once", {corridor(9)}, "wwddwwddww"),
          campaign("in-another-segment", {levelOf(1, {1, 2}, Left, twoRooms)}, "wddw")}},
        {"quitting",
         "q prints 'You quit the game.'",
         {campaign("at-once", {corridor(9)}, "q"),
          campaign("with-levels-to-come", {corridor(9), corridor(9)}, "wq")}},
        {"portals",
         "A portal costs one move, and leads to the cell inside its far end, facing away from that wall.",
         casesOfWallPairs(false)},
        {"portals-in-one-segment", "A portal may join two walls of the same segment.",
         casesOfWallPairs(true)},
        {"items-across-segments",
         "The items of all segments count, and one that is collected stays so.",
         {campaign("there-and-back", {levelOf(0, {2, 1}, Right, linked)}, "wwwwddwwwwddwwww")}},
        {"winning",
         "The last level's last item prints a frame with 0 items, and then 'You won the game.'",
         {campaign("three-items", {corridor(9)}, "wwww"),
          campaign("one-item", {levelOf(0, {1, 2}, Left, "M 4 4\nI 0 1 1\n")}, "w")}},
        {"losing",
         "With no moves left, 'You lost the game.' is printed, with no frame.",
         {campaign("one-move", {plainRoom(Up, 1)}, "w"),
          campaign("after-turns", {plainRoom(Up, 3)}, "wadwaaw"),
          campaign("on-an-item", {corridor(3)}, "www"),
          campaign("through-a-portal", {levelOf(0, {2, 3}, Right, linked, 1)}, "w"),
          campaign("with-levels-to-come", {corridor(2), corridor(9)}, "ww")}},
        {"next-level",
         "A cleared level is followed at once by the next one's first frame, with its own start and moves.",
         {campaign("two", {corridor(9), plainRoom(Left, 7)},
                   "wwww"
                   "wwwdww"),
          campaign("in-another-segment", {corridor(9), levelOf(1, {1, 2}, Down, twoRooms)},
                   "wwww"
                   "dw"),
          campaign("no-portals-left-over",
                   {levelOf(0, {2, 3}, Left, "M 5 5\nM 5 5\nI 0 2 2\nP 0 right 1 left\n"),
                    levelOf(0, {2, 3}, Right, "M 5 5\nI 0 1 1\n")},
                   "w"
                   "ww"),
          campaign("then-lost", {corridor(9), plainRoom(Up, 2), corridor(9)},
                   "wwww"
                   "ww"),
          {"the-same-file-twice",
           {{"game.txt", "5 9\n2\nlevel.txt\nlevel.txt\n"}, {"level.txt", corridor(9)}},
           "wwww"
           "wwww"}}},
        {"last-move",
         "The last item clears a level even on its last move.",
         {campaign("of-the-game", {corridor(4)}, "wwww"),
          campaign("of-a-level", {corridor(4), corridor(9)},
                   "wwww"
                   "w"),
          campaign("one-to-spare", {corridor(5)}, "wwww")}},
        {"level-paths",
         "A level's path is relative to the game file's folder, and may hold ..",
         {withPaths("below", "game.txt", "levels/first.txt", "levels/first.txt"),
          withPaths("above", "games/game.txt", "../first.txt", "first.txt"),
          withPaths("beside", "games/game.txt", "../levels/first.txt", "levels/first.txt")}},
        {"large-games", "There may be any number of levels, segments and items.", casesOfLargeGames()},
        {"random", "All the rules hold together, in random games.", std::move(randomCases)},
    };
}

}  // namespace warren::client
