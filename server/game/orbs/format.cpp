#include "server/game/orbs/format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/game/file/checks.hpp"
#include "server/game/file/parser.hpp"
#include "server/game/orbs/game.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::string_view kTags = "BEIP";
constexpr std::size_t kKeyFields = 5;
constexpr std::size_t kPlayerFields = 4;

class BoardReader {
public:
    BoardReader(const SourceFile& file, Problems& problems) : parser_{file, problems} {
        // Stands in for a size that cannot be read, so that one mistake does not make every line wrong.
        board_.size = {kLongestGridSide, kLongestGridSide};
    }

    std::shared_ptr<const Game> read() {
        parser_.skipComments();
        int sizeLine = 0;
        parser_.readNext("the board's height and width", [&](Fields& fields) {
            sizeLine = fields.line();
            board_.size = fields.size("the board", 1, kLongestGridSide);
        });
        readKeyLine(sizeLine);
        parser_.readNext("two icons and the start", [this](Fields& fields) { readPlayer(fields); });
        parser_.readRest([this](Fields& fields) { readTagged(fields); });
        assemble();
        return parser_.failed() ? nullptr : makeGame(std::move(board_), parser_.title());
    }

private:
    void readKeyLine(int sizeLine) {
        const auto rest = parser_.rest();
        const auto has = [&](std::size_t index, std::size_t fields) {
            return index < rest.size() && shapeOf(rest[index].text).size() == fields;
        };
        // A blank line means the usual keys, unless it is only spacing before a key line.
        const bool blank = !rest.empty() && rest.front().number > sizeLine + 1;
        if (blank && !(has(0, kKeyFields) && has(1, kPlayerFields))) {
            return;
        }
        constexpr std::string_view kExpected = "five keys, or an empty line for a d w s q";
        if (has(0, kPlayerFields) && !has(1, kPlayerFields) && shapeOf(rest.front().text).ends_with("nn")) {
            parser_.error(rest.front().number, {"the icons and the start", kExpected});
            return;
        }
        parser_.readNext(kExpected, [this](Fields& fields) { readKeys(fields); });
    }

    void readKeys(Fields& fields) {
        constexpr std::array<std::string_view, kKeyFields> kUses{"left", "right", "up", "down", "quit"};
        std::string keys;
        for (const std::string_view use : kUses) {
            const char key = fields.character(fmt::format("the key for {}", use));
            if (const std::size_t earlier = keys.find(key); earlier != std::string::npos) {
                throw LineError{fmt::format("the key '{}' for both {} and {}", key, kUses.at(earlier), use),
                                "five different keys"};
            }
            keys += key;
        }
        std::ranges::copy(keys, board_.keys.begin());
    }

    void readPlayer(Fields& fields) {
        board_.icon = fields.character("the icon");
        board_.poweredIcon = fields.character("the powered icon");
        board_.start = fields.place("the start", bounds());
        startLine_ = fields.line();
    }

    void readTagged(Fields& fields) {
        switch (fields.tag(kTags)) {
            case 'B':
                buildings_.push_back({fields.place("the building", bounds(), kBuildingSize), fields.line()});
                break;
            case 'E': things_.push_back({fields.place("the enemy", bounds()), {.enemy = true}}); break;
            case 'P': things_.push_back({fields.place("the orb", bounds()), {.orb = true}}); break;
            default:
                checkCount(parser_, fields.line(), ++itemLines_, kMostItems, "items");
                things_.push_back({fields.place("the item", bounds()), {.item = true}});
        }
    }

    void assemble() {
        board_.buildings = Buildings{buildings_};
        board_.things = {std::move(things_), [](Things& kept, Things later) {
                             kept = {kept.item || later.item, kept.orb || later.orb,
                                     kept.enemy || later.enemy};
                         }};
        board_.itemCount = static_cast<int>(
            std::ranges::count_if(board_.things, [](const auto& entry) { return entry.value.item; }));
        if (startLine_ != 0) {
            checkStart(parser_, startLine_, board_.start, board_.buildings);
        }
        if (itemLines_ == 0) {
            parser_.errorAtEnd("at least one item: I y x");
        }
    }

    [[nodiscard]] Rect bounds() const { return {{}, board_.size}; }

    Parser parser_;
    Board board_;
    std::vector<Building> buildings_;
    std::vector<PointMap<Things>::Entry> things_;
    std::size_t itemLines_ = 0;
    int startLine_ = 0;
};

int resemblance(const SourceFile& file) {
    const std::vector<std::string_view> lines = file.sample();
    int score = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string shape = shapeOf(lines[i]);
        const bool sizeLine = i == 0 && shape == "nn";
        const bool keyLine = i == 1 && shape.size() == kKeyFields;
        const bool playerLine = i <= 2 && shape.size() == kPlayerFields && shape.ends_with("nn");
        const bool taggedLine = shape == "cnn" && kTags.find(tagOf(lines[i])) != std::string_view::npos;
        score += sizeLine || keyLine || playerLine || taggedLine ? 1 : 0;
    }
    return score;
}

std::shared_ptr<const Game> readBoard(const SourceFile& file, Reading& reading) {
    return BoardReader{file, reading.problems()}.read();
}

}  // namespace

const Format kBoardFormat{resemblance, readBoard, false};

}  // namespace warren::game::orbs
