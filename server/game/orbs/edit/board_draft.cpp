#include "server/game/orbs/edit/board_draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/game/file/fields.hpp"
#include "server/game/orbs/draw.hpp"
#include "server/game/orbs/edit/analyse.hpp"
#include "server/game/orbs/format.hpp"

namespace warren::game::orbs {
namespace {

struct BoardContents {
    const GameKind* kind;
    std::string entry;
    Area area;
    decltype(Board::keys) keys = Board{}.keys;
    char icon = 'o';
    char poweredIcon = 'O';
    FileLayout layout{};  // NOLINT(readability-redundant-member-init): g++ warns where it is left out.
};

class BoardDraft final : public Draft {
public:
    explicit BoardDraft(BoardContents contents) : contents_{std::move(contents)} {}

    [[nodiscard]] const GameKind& kind() const override { return *contents_.kind; }
    [[nodiscard]] std::unique_ptr<Draft> clone() const override {
        return std::make_unique<BoardDraft>(contents_);
    }

    [[nodiscard]] std::span<const Tool> tools() const override { return tools_; }
    [[nodiscard]] std::vector<LegendEntry> legend() const override {
        return legendOf(contents_.icon, contents_.poweredIcon);
    }

    [[nodiscard]] std::vector<Operation> operations(const Place& /*cursor*/) const override {
        const Size size = contents_.area.size();
        const auto resize = [](Draft& draft, Place& /*cursor*/, std::string_view answer) {
            return dynamic_cast<BoardDraft&>(draft).contents_.area.resize(
                sizeIn(answer, 1, kLongestGridSide));
        };
        return {{'z', "Size", "Rows and columns", fmt::format("{} {}", size.height, size.width), resize}};
    }

    [[nodiscard]] const Heading& heading() const override { return contents_.layout.heading(); }
    [[nodiscard]] const Area& area(const Place& /*place*/) const override { return contents_.area; }

    [[nodiscard]] Extent extent() const override {
        const Area& board = contents_.area;
        return {1, board.pieces().size() + board.buildings().size(),
                std::max(board.size().height, board.size().width), heading().title.size()};
    }

    [[nodiscard]] Files files() const override { return {{contents_.entry, textIn(contents_.layout)}}; }
    [[nodiscard]] Files levelFiles(std::size_t /*level*/) const override {
        return {{std::string{kEntryFile}, textIn({})}};
    }

    [[nodiscard]] Analysis analyse(std::size_t /*level*/, SearchBudget& budget) const override {
        Problems problems{Severity::Error};
        const std::optional<Board> board = readBoard({"", textIn({})}, problems);
        return board ? analyseBoard(*board, budget) : Analysis{};
    }

    [[nodiscard]] bool hasSameAnalysis(const Draft& other, std::size_t /*level*/) const override {
        return &other.kind() == &kind() && other.area({}) == contents_.area;
    }

    [[nodiscard]] FileLayout& changeLayout() override { return contents_.layout; }

private:
    [[nodiscard]] Area& changeArea(const Place& /*place*/) override { return contents_.area; }

    [[nodiscard]] std::string textIn(const FileLayout& layout) const {
        const Area& board = contents_.area;
        const auto& [left, right, up, down, quit] = contents_.keys;
        const Point first = start(0).cell;
        // One entry, since the line of keys may be blank and the next may start with #.
        std::vector<FileLine> lines{
            {FileLine::kUntagged,
             fmt::format("{} {}\n{}\n{} {} {} {}", board.size().height, board.size().width,
                         contents_.keys == Board{}.keys
                             ? ""
                             : fmt::format("{} {} {} {} {}", left, right, up, down, quit),
                         contents_.icon, contents_.poweredIcon, first.y, first.x)}};
        const auto add = [&lines](char tag, Point cell) {
            lines.push_back({tag, fmt::format("{} {} {}", tag, cell.y, cell.x)});
        };
        for (const Point corner : board.buildings()) {
            add(Tool::kBuilding, corner);
        }
        for (const char tag : {'E', 'I', 'P'}) {
            for (const Piece& piece : board.pieces()) {
                if (piece.tag == tag) {
                    add(tag, piece.cell);
                }
            }
        }
        return layout.write(lines, {&FileLine::kUntagged, 1});
    }

    BoardContents contents_;
    std::array<Tool, 5> tools_{{{Tool::kItem, "item", kItem},
                                {'P', "orb", kOrb},
                                {'E', "enemy", kEnemy},
                                {Tool::kBuilding, "building", {kBuildingWall}},
                                {Tool::kStart, "start", {contents_.icon, kUnpowered}}}};
};

}  // namespace

std::unique_ptr<Draft> newBoardDraft(const GameKind& kind, const std::string& entry) {
    // It fits a phone.
    return draftOfArea(kind, entry, {{9, 15}, 0, {{{4, 1}, Tool::kStart}}});
}

std::unique_ptr<Draft> draftOfArea(const GameKind& kind, const std::string& entry, Area area) {
    return std::make_unique<BoardDraft>(BoardContents{&kind, entry, std::move(area)});
}

std::unique_ptr<Draft> readBoardDraft(const GameKind& kind, const SourceFile& file, Reading& reading) {
    const std::optional<Board> board = readBoard(file, reading.problems());
    if (!board) {
        return nullptr;
    }
    std::vector<Piece> pieces{{board->start, Tool::kStart}};
    for (const auto& [where, things] : board->things) {
        for (const auto& [isThere, tag] :
             {std::pair{things.enemy, 'E'}, {things.item, 'I'}, {things.orb, 'P'}}) {
            if (isThere) {
                pieces.push_back({where, tag});
            }
        }
    }
    const int sizeLine = std::ranges::find_if_not(file.lines(), &SourceLine::isComment)->number;
    const auto tagOfLine = [&](const SourceLine& line) -> char {
        if (line.number >= sizeLine && line.number <= board->startLine) {
            return line.number == sizeLine ? FileLine::kUntagged : '\0';
        }
        return line.isComment() ? FileLine::kComment : tagOf(line.text);
    };
    return std::make_unique<BoardDraft>(BoardContents{&kind,
                                                      file.name(),
                                                      {board->size, 0, std::move(pieces), board->buildings},
                                                      board->keys,
                                                      board->icon,
                                                      board->poweredIcon,
                                                      {file, board->heading, tagOfLine}});
}

}  // namespace warren::game::orbs
