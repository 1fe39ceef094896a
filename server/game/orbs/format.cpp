#include "server/game/orbs/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "server/game/file/checks.hpp"
#include "server/game/file/parser.hpp"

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
        board_.path = file.path();
    }

    std::optional<Board> read() {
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
        board_.heading = parser_.heading();
        return parser_.failed() ? std::nullopt : std::optional{std::move(board_)};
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
        board_.startLine = fields.line();
    }

    void readTagged(Fields& fields) {
        switch (fields.tag(kTags)) {
            case 'B':
                buildings_.push_back({fields.place("the building", bounds(), kBuildingSize), fields.line()});
                break;
            case 'E': readThing(fields, "enemy", {.enemy = true}); break;
            case 'P': readThing(fields, "orb", {.orb = true}); break;
            default:
                checkCount(parser_, fields.line(), ++itemLines_, kMostItems, "items");
                readThing(fields, "item", {.item = true, .itemLine = fields.line()});
        }
    }

    void readThing(Fields& fields, std::string_view name, Things thing) {
        const Point where = fields.place(fmt::format("the {}", name), bounds());
        things_.push_back({where, thing});
        if (!parser_.wantsWarnings()) {
            return;
        }
        if (const auto [first, isNew] = firstLines_.try_emplace({where, name}, fields.line()); !isNew) {
            warnOfRepeat(parser_, fields.line(), name, first->second);
        }
    }

    void assemble() {
        board_.buildings = Buildings{buildings_};
        checkOverlaps(parser_, buildings_, board_.buildings);
        board_.things = {std::move(things_), [](Things& kept, Things later) {
                             kept = {kept.item || later.item, kept.orb || later.orb,
                                     kept.enemy || later.enemy, kept.item ? kept.itemLine : later.itemLine};
                         }};
        board_.itemCount = static_cast<int>(
            std::ranges::count_if(board_.things, [](const auto& entry) { return entry.value.item; }));
        if (board_.startLine != 0) {
            checkStart(parser_, board_.startLine, board_.start, board_.buildings);
        }
        if (itemLines_ == 0 && parser_.needsItems()) {
            parser_.errorAtEnd("at least one item: I y x");
        }
    }

    [[nodiscard]] Rect bounds() const { return {{}, board_.size}; }

    Parser parser_;
    Board board_;
    std::vector<Building> buildings_;
    std::vector<PointMap<Things>::Entry> things_;
    std::map<std::pair<Point, std::string_view>, int> firstLines_;
    std::size_t itemLines_ = 0;
};

}  // namespace

int boardResemblance(const SourceFile& file) {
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

std::optional<Board> readBoard(const SourceFile& file, Problems& problems) {
    return BoardReader{file, problems}.read();
}

}  // namespace warren::game::orbs
