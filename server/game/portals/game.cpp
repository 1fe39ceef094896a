#include "server/game/portals/game.hpp"

#include "common/text.hpp"
#include "server/game/portals/chart.hpp"
#include "server/game/portals/draw.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/portals/solve/solve.hpp"

namespace warren::game::portals {
namespace {

class PortalsWorld final : public World {
public:
    explicit PortalsWorld(const Campaign& campaign)
        : campaign_{&campaign}, attempt_{*campaign.levels.front()}, pose_{attempt_.level().start} {}

    Response act(Action action) override {
        switch (action) {
            case Action::Left: pose_.facing = turnedLeft(pose_.facing); break;
            case Action::Right: pose_.facing = turnedRight(pose_.facing); break;
            case Action::Up: return stepForward();
            case Action::Quit: return end(Outcome::Quit, "You quit the game.\n");
            case Action::RestartLevel: enter(levelIndex_); break;
            case Action::RestartGame:
                earlierMoves_ = 0;
                enter(0);
                break;
            case Action::Down:
            case Action::Unknown: return {true, "", false};
        }
        return {};
    }

    [[nodiscard]] Outcome outcome() const override { return outcome_; }

    [[nodiscard]] std::size_t level() const override { return levelIndex_; }

    [[nodiscard]] long long moves() const override {
        return earlierMoves_ + attempt_.level().moves - attempt_.movesLeft();
    }

    [[nodiscard]] std::unique_ptr<World> clone() const override {
        auto copy = std::make_unique<PortalsWorld>(*campaign_);
        copy->levelIndex_ = levelIndex_;
        copy->earlierMoves_ = earlierMoves_;
        copy->attempt_ = attempt_;
        copy->pose_ = pose_;
        copy->outcome_ = outcome_;
        return copy;
    }

    [[nodiscard]] Solution solve(Effort& effort) const override {
        return solveLevel(attempt_, pose_, effort);
    }

    void draw(Frame& frame) const override {
        drawFrame(frame, campaign_->viewport, static_cast<int>(levelIndex_) + 1, attempt_, pose_);
    }

    [[nodiscard]] std::string note() const override { return attempt_.level().heading.title; }

private:
    Response stepForward() {
        if (!attempt_.stepForward(pose_)) {
            return {true, "", false};
        }
        if (attempt_.itemsLeft() > 0) {
            return attempt_.movesLeft() > 0 ? Response{} : end(Outcome::Lost, "You lost the game.\n");
        }
        if (levelIndex_ + 1 == campaign_->levels.size()) {
            return end(Outcome::Won, "You won the game.\n");
        }
        earlierMoves_ = moves();
        enter(levelIndex_ + 1);
        return {};
    }

    void enter(std::size_t levelIndex) {
        levelIndex_ = levelIndex;
        attempt_ = Attempt{*campaign_->levels[levelIndex]};
        pose_ = attempt_.level().start;
        outcome_ = Outcome::Playing;
    }

    Response end(Outcome outcome, std::string words) {
        outcome_ = outcome;
        return {outcome == Outcome::Won, std::move(words)};
    }

    const Campaign* campaign_;
    std::size_t levelIndex_ = 0;
    long long earlierMoves_ = 0;
    Attempt attempt_;
    Pose pose_;
    Outcome outcome_ = Outcome::Playing;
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
        return std::make_unique<PortalsWorld>(campaign_);
    }

    [[nodiscard]] std::vector<Solution> solve(Effort& effort) const override {
        return solveCampaign(campaign_, effort);
    }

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
