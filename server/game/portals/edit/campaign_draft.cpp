#include "server/game/portals/edit/campaign_draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <tuple>
#include <utility>

#include "common/text.hpp"
#include "server/game/portals/draw.hpp"
#include "server/game/portals/edit/analyse.hpp"
#include "server/game/portals/edit/level_draft.hpp"
#include "server/game/portals/format.hpp"
#include "server/game/portals/level_reader.hpp"

namespace warren::game::portals {
namespace {

constexpr std::array<Tool, 4> kCampaignTools{{{Tool::kItem, "item", kItem},
                                              {'P', "portal", kPortal, true},
                                              {Tool::kBuilding, "building", {kBuildingWall}},
                                              {Tool::kStart, "start", {}}}};

struct CampaignContents {
    const GameKind* kind;
    std::string entry;
    Size viewport;
    /// Copies of a draft share the levels that neither has changed.
    std::vector<std::shared_ptr<const LevelDraft>> levels;
    /// The first file is a level's, and there is no list of them.
    bool isLoneLevel = false;
    FileLayout layout{};  // NOLINT(readability-redundant-member-init): g++ warns where it is left out.
    /// Its first level was named before the folder was known.
    bool isNew = false;
    SharedPaths avoided = std::make_shared<const std::set<std::string>>();
};

std::string wordsOf(Size size) {
    return fmt::format("{} {}", size.height, size.width);
}

class CampaignDraft final : public Draft {
public:
    explicit CampaignDraft(CampaignContents contents) : contents_{std::move(contents)} {}

    [[nodiscard]] const GameKind& kind() const override { return *contents_.kind; }
    [[nodiscard]] std::unique_ptr<Draft> clone() const override {
        return std::make_unique<CampaignDraft>(contents_);
    }

    [[nodiscard]] std::span<const Tool> tools() const override { return kCampaignTools; }
    [[nodiscard]] std::vector<LegendEntry> legend() const override { return portals::legend(); }
    [[nodiscard]] std::vector<Operation> operations(const Place& cursor) const override;

    [[nodiscard]] const Heading& heading() const override {
        return (contents_.isLoneLevel ? level(0).layout : contents_.layout).heading();
    }
    [[nodiscard]] Extent extent() const override;
    [[nodiscard]] std::size_t levels() const override { return contents_.levels.size(); }
    [[nodiscard]] int areas(std::size_t index) const override {
        return static_cast<int>(level(index).segments.size());
    }
    [[nodiscard]] const Area& area(const Place& place) const override {
        return level(place.level).segments.at(static_cast<std::size_t>(place.area));
    }
    [[nodiscard]] std::optional<int> budget(std::size_t index) const override { return level(index).moves; }

    void draw(Grid& grid, const Place& place) const override;
    [[nodiscard]] bool canMove(const Place& place) const override {
        return portalAt(place) || Draft::canMove(place);
    }
    [[nodiscard]] std::string describe(const Place& place) const override;

    [[nodiscard]] Files files() const override;
    [[nodiscard]] Files levelFiles(std::size_t index) const override {
        return {{std::string{kEntryFile}, wordsOf(contents_.viewport) + "\n1\nlevel.txt\n"},
                {"level.txt", level(index).text(level(index).moves, {})}};
    }
    [[nodiscard]] Analysis analyse(std::size_t index, SearchBudget& budget) const override {
        Problems problems{Severity::Error};
        const auto read = readLevel({"", level(index).text(std::numeric_limits<int>::max(), {})}, problems);
        return read ? analyseLevel(*read, index, budget) : Analysis{};
    }
    [[nodiscard]] bool hasSameAnalysis(const Draft& other, std::size_t index) const override {
        const auto mapOf = [](const LevelDraft& each) {
            return std::tie(each.segments, each.portals, each.facing);
        };
        const auto* campaign = dynamic_cast<const CampaignDraft*>(&other);
        return campaign != nullptr && mapOf(campaign->level(index)) == mapOf(level(index));
    }

    bool place(const Tool& tool, const Place& place) override;
    bool erase(const Place& place) override;
    void move(const Place& from, const Place& to) override;
    void checkEnd(const Place& place) const override { std::ignore = level(place.level).freeWallAt(place); }
    void join(const Place& from, const Place& to) override;
    void setBudget(std::size_t index, int moves) override { changeLevel(index).moves = moves; }
    [[nodiscard]] FileLayout& changeLayout() override {
        return contents_.isLoneLevel ? changeLevel(0).layout : contents_.layout;
    }
    void avoidPaths(const SharedPaths& paths) override {
        contents_.avoided = paths;
        if (std::exchange(contents_.isNew, false) && contents_.avoided->contains(level(0).path)) {
            changeLevel(0).path = newPath();
        }
    }

    /// After the cursor's, or as the first.
    std::string addLevel(Place& cursor, std::string_view /*answer*/) {
        if (std::ssize(contents_.levels) == kMostLevels) {
            refuseEdit(fmt::format("A game has at most {} levels.", kMostLevels));
        }
        const std::size_t index = std::min(cursor.level + 1, levels());
        contents_.levels.insert(contents_.levels.begin() + static_cast<std::ptrdiff_t>(index),
                                std::make_shared<const LevelDraft>(LevelDraft::fresh(newPath())));
        cursor = start(index);
        return "";
    }

private:
    [[nodiscard]] const LevelDraft& level(std::size_t index) const { return *contents_.levels.at(index); }
    [[nodiscard]] LevelDraft& changeLevel(std::size_t index);
    [[nodiscard]] Area& changeArea(const Place& place) override {
        return changeLevel(place.level).segments.at(static_cast<std::size_t>(place.area));
    }
    [[nodiscard]] std::string newPath() const;
    /// The wall, if it has a portal.
    [[nodiscard]] std::optional<Wall> portalAt(const Place& place) const {
        const std::optional<Wall> wall = level(place.level).wallAt(place);
        return wall && level(place.level).farEndOf(*wall) ? wall : std::nullopt;
    }

    // Each of these is an operation.
    template <auto Member>
    static std::string apply(Draft& draft, Place& cursor, std::string_view answer) {
        return (dynamic_cast<CampaignDraft&>(draft).*Member)(cursor, answer);
    }

    std::string resize(const Place& cursor, std::string_view answer) {
        return changeArea(cursor).resize(sizeIn(answer, kShortestSide, kLongestSide));
    }

    std::string setMoves(const Place& cursor, std::string_view answer) {
        const int moves = parseNumber<int>(answer).value_or(0);
        if (moves < 1) {
            refuseEdit("Give a number of moves, 1 or more.");
        }
        setBudget(cursor.level, moves);
        return "";
    }

    std::string addSegment(Place& cursor, std::string_view /*answer*/) {
        changeLevel(cursor.level).addSegment();
        cursor.area = areas(cursor.level) - 1;
        cursor.cell = area(cursor).size().middle();
        return "This is the new segment. Only a portal can lead here.";
    }

    std::string removeSegment(const Place& cursor, std::string_view /*answer*/) {
        changeLevel(cursor.level).removeSegment(cursor.area);
        return "The segment is gone. Undo brings it back.";
    }

    std::string setLevelTitle(const Place& cursor, std::string_view answer) {
        changeLevel(cursor.level).layout.setTitle(answer);
        return "";
    }

    std::string removeLevel(const Place& cursor, std::string_view /*answer*/) {
        contents_.levels.erase(contents_.levels.begin() + static_cast<std::ptrdiff_t>(cursor.level));
        return "The level is out of the game. Undo brings it back.";
    }

    std::string moveLevelEarlier(Place& cursor, std::string_view /*answer*/) {
        std::swap(contents_.levels.at(cursor.level), contents_.levels.at(cursor.level - 1));
        return fmt::format("It is now level {}.", cursor.level--);
    }

    std::string setViewport(const Place& /*cursor*/, std::string_view answer) {
        contents_.viewport = sizeIn(answer, 1, kLongestGridSide);
        return "";
    }

    CampaignContents contents_;
    /// The level that was last copied to be changed. A draft is not changed once it has been cloned.
    std::shared_ptr<LevelDraft> changing_;
};

std::vector<Operation> CampaignDraft::operations(const Place& cursor) const {
    using Self = CampaignDraft;
    const LevelDraft& here = level(cursor.level);
    std::vector<Operation> all{
        {'z', "Segment's size", "Rows and columns, with the walls", wordsOf(area(cursor).size()),
         apply<&Self::resize>},
        {0, "Budget", "Moves allowed", std::to_string(here.moves), apply<&Self::setMoves>},
        {'g', "Add a segment", "", "", apply<&Self::addSegment>}};
    if (here.segments.size() > 1) {
        all.push_back({0, "Remove this segment", "", "", apply<&Self::removeSegment>});
    }
    if (contents_.isLoneLevel) {
        return all;
    }
    all.push_back(
        {0, "Level's title", "Level's title", here.layout.heading().title, apply<&Self::setLevelTitle>});
    all.push_back({0, "Add a level", "", "", apply<&Self::addLevel>});
    if (levels() > 1) {
        all.push_back({0, "Remove this level", "", "", apply<&Self::removeLevel>});
    }
    if (cursor.level > 0) {
        all.push_back({0, "Move this level earlier", "", "", apply<&Self::moveLevelEarlier>});
    }
    all.push_back(
        {0, "Viewport", "Rows and columns in view", wordsOf(contents_.viewport), apply<&Self::setViewport>});
    return all;
}

Extent CampaignDraft::extent() const {
    Extent all{levels(), 0, std::max(contents_.viewport.height, contents_.viewport.width),
               heading().title.size()};
    for (const auto& each : std::set(contents_.levels.begin(), contents_.levels.end())) {
        all.things += each->portals.size();
        all.longestTitle = std::max(all.longestTitle, each->layout.heading().title.size());
        for (const Area& segment : each->segments) {
            all.things += 1 + segment.pieces().size() + segment.buildings().size();
            all.longestSide = std::max({all.longestSide, segment.size().height, segment.size().width});
        }
    }
    return all;
}

void CampaignDraft::draw(Grid& grid, const Place& place) const {
    const LevelDraft& here = level(place.level);
    MapSegment shell{.size = area(place).size(), .portals = {}, .buildings = {}, .items = {}};
    for (const Direction side : kDirections) {
        shell.portals.at(indexOf(side)) = here.farEndOf({place.area, side});
    }
    drawWalls(grid, shell);
    area(place).draw(grid, tools());
    if (const std::optional<Point> first = area(place).find(Tool::kStart)) {
        grid.put(*first, playerCell(here.facing));
    }
}

std::string CampaignDraft::describe(const Place& place) const {
    const std::optional<Wall> wall = level(place.level).wallAt(place);
    const std::optional<Wall> far = wall ? level(place.level).farEndOf(*wall) : std::nullopt;
    if (far) {
        return fmt::format("portal to segment {}, {}", far->segment, nameOf(far->side));
    }
    return wall ? "wall" : Draft::describe(place);
}

Files CampaignDraft::files() const {
    Files all;
    std::vector<FileLine> list{{.text = wordsOf(contents_.viewport)}, {.text = std::to_string(levels())}};
    for (const auto& each : contents_.levels) {
        if (const auto [file, isNew] = all.try_emplace(MemoryFiles{{}}.identity(each->path)); isNew) {
            file->second = each->text(each->moves, each->layout);
        }
        list.push_back({FileLine::kListed, each->path});
    }
    if (!contents_.isLoneLevel) {
        all[contents_.entry] =
            contents_.layout.write(list, std::string{FileLine::kUntagged, FileLine::kListed});
    }
    return all;
}

// Placing the start where it is turns it.
bool CampaignDraft::place(const Tool& tool, const Place& place) {
    if (tool.tag != Tool::kStart) {
        return Draft::place(tool, place);
    }
    const Place before = start(place.level);
    if (!Draft::place(tool, place)) {
        changeLevel(place.level).facing = turnedRight(level(place.level).facing);
    } else if (before.area != place.area) {
        changeArea(before).removeStart();
    }
    return true;
}

bool CampaignDraft::erase(const Place& place) {
    const std::optional<Wall> wall = portalAt(place);
    if (!wall) {
        return Draft::erase(place);
    }
    std::erase_if(changeLevel(place.level).portals, [wall](const LevelDraft::Portal& each) {
        return each.first == wall || each.second == wall;
    });
    return true;
}

void CampaignDraft::move(const Place& from, const Place& to) {
    if (const std::optional<Wall> end = portalAt(from)) {
        const Wall wall = level(to.level).freeWallAt(to);
        for (auto& [one, other] : changeLevel(from.level).portals) {
            one = one == end ? wall : one;
            other = other == end ? wall : other;
        }
    } else if (const std::optional<Piece> piece = area(from).at(from.cell); piece && from.area != to.area) {
        if (area(to).at(to.cell)) {
            refuseEdit("Something is there already.");
        }
        place(*std::ranges::find(kCampaignTools, piece->tag, &Tool::tag),
              to.at(to.cell - (from.cell - piece->cell)));
        if (piece->tag != Tool::kStart) {
            erase(from);
        }
    } else {
        Draft::move(from, to);
    }
}

void CampaignDraft::join(const Place& from, const Place& to) {
    const LevelDraft::Portal portal{level(from.level).freeWallAt(from), level(to.level).freeWallAt(to)};
    if (portal.first == portal.second) {
        refuseEdit("A portal's other end needs another wall.");
    }
    changeLevel(from.level).portals.push_back(portal);
}

// A level that is listed twice is one file, so both change.
LevelDraft& CampaignDraft::changeLevel(std::size_t index) {
    const std::shared_ptr<const LevelDraft> old = contents_.levels.at(index);
    if (old != changing_) {
        changing_ = std::make_shared<LevelDraft>(*old);
        std::ranges::replace(contents_.levels, old, changing_);
    }
    return *changing_;
}

std::string CampaignDraft::newPath() const {
    for (int number = 1;; ++number) {
        std::string path =
            fmt::format("{}_level{}.txt", std::filesystem::path{contents_.entry}.stem().string(), number);
        // A list would take the first for a comment, and lose the second.
        path.erase(0, path.find_first_not_of("# "));
        if (!contents_.avoided->contains(path) &&
            std::ranges::count(contents_.levels, path, &LevelDraft::path) == 0) {
            return path;
        }
    }
}

}  // namespace

std::unique_ptr<Draft> newCampaignDraft(const GameKind& kind, const std::string& entry) {
    auto draft = std::make_unique<CampaignDraft>(
        CampaignContents{.kind = &kind, .entry = entry, .viewport = {15, 45}, .levels = {}, .isNew = true});
    Place cursor;
    draft->addLevel(cursor, "");
    return draft;
}

std::unique_ptr<Draft> readCampaignDraft(const GameKind& kind, const SourceFile& file, Reading& reading) {
    const std::optional<CampaignFile> read = readCampaign(file, reading);
    if (!read) {
        return nullptr;
    }
    // The viewport and the number of levels come before the paths.
    const auto tagOfLine = [seen = 0](const SourceLine& line) mutable {
        if (line.isComment()) {
            return FileLine::kComment;
        }
        return ++seen <= 2 ? FileLine::kUntagged : FileLine::kListed;
    };
    CampaignContents contents{&kind, file.name(), read->campaign.viewport,
                              {},    false,       {file, read->heading, tagOfLine}};
    std::map<const Level*, std::shared_ptr<const LevelDraft>> drafts;
    for (std::size_t index = 0; index < read->paths.size(); ++index) {
        const Level& level = *read->campaign.levels[index];
        std::shared_ptr<const LevelDraft>& draft = drafts[&level];
        if (!draft) {
            draft = std::make_shared<const LevelDraft>(
                LevelDraft::of(read->paths[index], level, {level.path, reading.files().read(level.path)}));
        }
        contents.levels.push_back(draft);
    }
    return std::make_unique<CampaignDraft>(std::move(contents));
}

std::unique_ptr<Draft> readLoneLevelDraft(const GameKind& kind, const SourceFile& file, Reading& reading) {
    const std::optional<CampaignFile> read = readLoneLevel(file, reading);
    if (!read) {
        return nullptr;
    }
    const auto level =
        std::make_shared<const LevelDraft>(LevelDraft::of(file.name(), *read->campaign.levels.front(), file));
    return std::make_unique<CampaignDraft>(
        CampaignContents{&kind, file.name(), read->campaign.viewport, {level}, true});
}

}  // namespace warren::game::portals
