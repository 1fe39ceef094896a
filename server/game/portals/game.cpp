#include "server/game/portals/game.hpp"

#include "common/text.hpp"
#include "server/game/portals/chart.hpp"
#include "server/game/portals/draw.hpp"
#include "server/game/portals/edit/campaign_draft.hpp"
#include "server/game/portals/format.hpp"
#include "server/game/portals/generate/generate.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/portals/shared_campaign.hpp"
#include "server/game/portals/snapshot.hpp"
#include "server/game/portals/solve/solve.hpp"
#include "server/game/portals/write.hpp"

namespace warren::game::portals {
namespace {

class PortalsWorld final : public World {
public:
    PortalsWorld(Journey journey, const Pose& pose) : journey_{std::move(journey)}, pose_{pose} {}

    bool move(Action action) override { return journey_.act(pose_, action); }

    [[nodiscard]] WorldState state() const override {
        return {journey_.outcome(),
                journey_.moves(),
                {.level = journey_.level(),
                 .area = pose_.segment,
                 .cell = pose_.position,
                 .score = journey_.itemsTaken(),
                 .facing = pose_.facing},
                journey_.attempt().level().heading.title};
    }

    [[nodiscard]] std::unique_ptr<World> clone() const override {
        return std::make_unique<PortalsWorld>(journey_, pose_);
    }

    void draw(Frame& frame, Camera camera) const override { drawFrame(frame, journey_, pose_, camera); }
    [[nodiscard]] Snapshot snapshot() const override { return snapshotOf(journey_.attempt()); }

    [[nodiscard]] Solution solve(SearchBudget& budget) const {
        return solveLevel(journey_.attempt(), pose_, budget);
    }

private:
    Journey journey_;
    Pose pose_;
};

class PortalsGame final : public Game {
public:
    explicit PortalsGame(CampaignFile file)
        : Game{portals::kind(),
               {file.heading, counted(std::ssize(file.campaign.levels), "level"), file.campaign.levels.size(),
                legend(), file.campaign.viewport.area()},
               Controls{{
                   {'w', Action::Up, "forward"},
                   {'a', Action::Left, "turn left"},
                   {'d', Action::Right, "turn right"},
                   {'q', Action::Quit, "quit"},
               }}},
          campaign_{std::move(file.campaign)} {}

    [[nodiscard]] std::unique_ptr<World> start() const override {
        return std::make_unique<PortalsWorld>(Journey{campaign_}, campaign_.levels.front()->start);
    }

    [[nodiscard]] Files files() const override { return filesOf(campaign_, description().heading); }
    [[nodiscard]] std::shared_ptr<const Game> level(std::size_t index) const override {
        return std::make_shared<const PortalsGame>(
            CampaignFile{.campaign = {campaign_.viewport, {campaign_.levels.at(index)}}, .heading = {}});
    }
    [[nodiscard]] Snapshot layout(std::size_t level) const override {
        return layoutOf(*campaign_.levels.at(level));
    }
    [[nodiscard]] const Campaign& campaign() const { return campaign_; }

private:
    Campaign campaign_;
};

const Campaign& campaignOf(const Game& game) {
    return dynamic_cast<const PortalsGame&>(game).campaign();
}

template <auto Read>
std::shared_ptr<const Game> readGameWith(const SourceFile& file, Reading& reading) {
    std::optional<CampaignFile> read = Read(file, reading);
    return read ? std::make_shared<const PortalsGame>(std::move(*read)) : nullptr;
}

Solution solveFromHere(const World& world, SearchBudget& budget) {
    return dynamic_cast<const PortalsWorld&>(world).solve(budget);
}

std::vector<Solution> solveWholeGame(const Game& game, SearchBudget& budget) {
    return solveCampaign(campaignOf(game), budget);
}

}  // namespace

const GameKind& kind() {
    static const GameKind kKind{
        .name = "portals",
        .unit = "move",
        .rules = {"Collect every item of a level before its moves run out.",
                  "Only a step costs a move: turning and bumping are free."},
        .transcript = {.ignored = {true, ""},
                       .won = {true, "You won the game.\n"},
                       .lost = {false, "You lost the game.\n"},
                       .quit = {false, "You quit the game.\n"}},
        .formats = {{campaignResemblance, readGameWith<readCampaign>, false, readCampaignDraft},
                    {levelResemblance, readGameWith<readLoneLevel>, true, readLoneLevelDraft}},
        .solver = Solver{solveFromHere, solveWholeGame},
        .generate = generateCampaign,
        .generateRung = generateLevelForRung,
        .coop = [](const Game& game) { return shareCampaign(campaignOf(game)); },
        .chart = [](const Game& game, const TextWriter& write) { chartCampaign(campaignOf(game), write); },
        .newDraft = newCampaignDraft,
    };
    return kKind;
}

}  // namespace warren::game::portals
