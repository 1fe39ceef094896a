#include "server/game/portals/game.hpp"

#include "common/text.hpp"
#include "server/game/portals/draw.hpp"
#include "server/game/portals/rules.hpp"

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
            case Action::Down:
            case Action::Unknown: break;
        }
        return {};
    }

    [[nodiscard]] Outcome outcome() const override { return outcome_; }

    void draw(Frame& frame) const override {
        drawFrame(frame, campaign_->viewport, static_cast<int>(levelIndex_) + 1, attempt_, pose_);
    }

    [[nodiscard]] std::string note() const override { return attempt_.level().title; }

private:
    Response stepForward() {
        attempt_.stepForward(pose_);
        if (attempt_.itemsLeft() > 0) {
            return attempt_.movesLeft() > 0 ? Response{} : end(Outcome::Lost, "You lost the game.\n");
        }
        if (levelIndex_ + 1 == campaign_->levels.size()) {
            return end(Outcome::Won, "You won the game.\n");
        }
        attempt_ = Attempt{*campaign_->levels[++levelIndex_]};
        pose_ = attempt_.level().start;
        return {};
    }

    Response end(Outcome outcome, std::string words) {
        outcome_ = outcome;
        return {outcome == Outcome::Won, std::move(words)};
    }

    const Campaign* campaign_;
    std::size_t levelIndex_ = 0;
    Attempt attempt_;
    Pose pose_;
    Outcome outcome_ = Outcome::Playing;
};

class PortalsGame final : public Game {
public:
    PortalsGame(Campaign campaign, std::string title)
        : campaign_{std::move(campaign)},
          description_{
              .kind = "portals",
              .title = std::move(title),
              .size = counted(std::ssize(campaign_.levels), "level"),
              .rules = {"Collect every item of a level before its moves run out.",
                        "Only a step costs a move: turning and bumping are free."},
              .legend = legend(),
          } {}

    [[nodiscard]] const Description& description() const override { return description_; }
    [[nodiscard]] const Controls& controls() const override { return controls_; }

    [[nodiscard]] std::unique_ptr<World> start() const override {
        return std::make_unique<PortalsWorld>(campaign_);
    }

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

std::shared_ptr<const Game> makeGame(Campaign campaign, std::string title) {
    return std::make_shared<const PortalsGame>(std::move(campaign), std::move(title));
}

}  // namespace warren::game::portals
