#include "server/game/portals/game.hpp"

#include "common/text.hpp"
#include "server/game/portals/chart.hpp"
#include "server/game/portals/draw.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/portals/shared_campaign.hpp"
#include "server/game/portals/solve/solve.hpp"
#include "server/game/portals/write.hpp"

namespace warren::game::portals {
namespace {

class PortalsWorld final : public World {
public:
    PortalsWorld(Journey journey, const Pose& pose) : journey_{std::move(journey)}, pose_{pose} {}

    Response act(Action action) override {
        hasQuit_ = action == Action::Quit;
        if (action == Action::RestartLevel || action == Action::RestartGame) {
            restart(action);
        } else if (!hasQuit_ && !journey_.act(pose_, action)) {
            return {true, "", false};
        }
        switch (outcome()) {
            case Outcome::Won: return {true, "You won the game.\n"};
            case Outcome::Lost: return {false, "You lost the game.\n"};
            case Outcome::Quit: return {false, "You quit the game.\n"};
            case Outcome::Playing: break;
        }
        return {};
    }

    [[nodiscard]] Outcome outcome() const override { return hasQuit_ ? Outcome::Quit : journey_.outcome(); }

    [[nodiscard]] PlayerState playerState() const override {
        return {journey_.level(), pose_.segment, pose_.position, journey_.itemsTaken()};
    }

    [[nodiscard]] long long moves() const override { return journey_.moves(); }

    [[nodiscard]] std::unique_ptr<World> clone() const override {
        auto copy = std::make_unique<PortalsWorld>(journey_, pose_);
        copy->hasQuit_ = hasQuit_;
        return copy;
    }

    [[nodiscard]] Solution solve(SearchBudget& budget) const override {
        return solveLevel(journey_.attempt(), pose_, budget);
    }

    void draw(Frame& frame) const override { drawFrame(frame, journey_, pose_); }

    [[nodiscard]] std::string note() const override { return journey_.attempt().level().heading.title; }

private:
    void restart(Action action) {
        if (action == Action::RestartGame) {
            journey_ = Journey{journey_.campaign()};
        }
        journey_.restartLevel();
        pose_ = journey_.attempt().level().start;
    }

    Journey journey_;
    Pose pose_;
    bool hasQuit_ = false;
};

class PortalsGame final : public Game {
public:
    PortalsGame(Campaign campaign, Heading heading)
        : campaign_{std::move(campaign)},
          description_{
              .kind = "portals",
              .heading = std::move(heading),
              .size = counted(std::ssize(campaign_.levels), "level"),
              .levels = campaign_.levels.size(),
              .unit = "move",
              .rules = {"Collect every item of a level before its moves run out.",
                        "Only a step costs a move: turning and bumping are free."},
              .legend = legend(),
          } {}

    [[nodiscard]] const Description& description() const override { return description_; }
    [[nodiscard]] const Controls& controls() const override { return controls_; }

    [[nodiscard]] std::unique_ptr<World> start() const override {
        return std::make_unique<PortalsWorld>(Journey{campaign_}, campaign_.levels.front()->start);
    }

    [[nodiscard]] std::unique_ptr<SharedWorld> share(Sharing sharing) const override {
        return sharing == Sharing::Together ? shareCampaign(campaign_) : nullptr;
    }

    [[nodiscard]] std::vector<Solution> solve(SearchBudget& budget) const override {
        return solveCampaign(campaign_, budget);
    }

    [[nodiscard]] Files files() const override { return filesOf(campaign_, description_.heading); }

    void chart(const Writer& write) const override { chartCampaign(campaign_, write); }

private:
    Campaign campaign_;
    Description description_;
    Controls controls_{{
        {'w', Action::Up, "forward"},
        {'a', Action::Left, "turn left"},
        {'d', Action::Right, "turn right"},
        {'q', Action::Quit, "quit"},
    }};
};

}  // namespace

std::shared_ptr<const Game> makeGame(Campaign campaign, Heading heading) {
    return std::make_shared<const PortalsGame>(std::move(campaign), std::move(heading));
}

}  // namespace warren::game::portals
