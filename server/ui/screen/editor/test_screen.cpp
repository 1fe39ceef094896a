#include <fmt/core.h>

#include "common/layout.hpp"
#include "server/game/kind.hpp"
#include "server/match/solo_match.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

/// An author plays their level. It lies over the editor's screen.
class TestScreen final : public Screen {
public:
    explicit TestScreen(Navigator& navigator) : navigator_{&navigator} {}

    PendingRedraw press(Key key) override {
        const game::Action action = game().controls().fullScreenActionOf(key);
        const bool isOver = play().run().isOver();
        if (key == Key::Escape || action == game::Action::Quit || (isOver && key == Key::Enter)) {
            navigator_->pop();
        } else if (isMovement(action)) {
            // After the end, a key that was already on its way must not draw.
            if (!isOver) {
                play().act(action);
            }
        } else if (key == keyOf('r')) {
            navigator_->request(app::TestDraft{play().run().record().firstPlayers.size() - 1},
                                [](const app::Reply& /*reply*/) {});
        } else if (key == keyOf('u') && canUndo()) {
            play().undo();
        } else {
            navigator_->explain(
                whyKeyDoesNothing(key, [this](Key other) { return game().controls().binds(other); }));
        }
        return PendingRedraw::Everything;
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) override {
        const match::Run& run = play().run();
        MatchView view = viewOf(run);
        view.isInLeadIn = run.isInLeadIn();
        drawMatch(frame, view, 0, kUsualWidth, navigator_->camera());
        Line keys = run.isOver() ? Line{} : keyLine(game().controls());
        if (canUndo()) {
            addKeyHint(keys, "u", "undo");
        }
        if (!game().controls().binds(keyOf('r'))) {
            addKeyHint(keys, "r", "again");
        }
        addKeyHint(keys, "Esc", "editor", run.isOver() ? Style::Green : Style::Plain);
        footer.draw(frame, caption(view), keys, footer.chat.empty() ? 0 : 1);
        return Footer::Drawn;
    }

    void describe(Scene& scene) const override {
        scene.game = &game();
        scene.isPlaying = !play().run().isOver();
    }

private:
    [[nodiscard]] app::TestPlay& play() const { return *navigator_->visitor().editor()->testPlay(); }
    [[nodiscard]] const game::Game& game() const { return *play().run().record().game.game; }

    [[nodiscard]] bool canUndo() const {
        const match::SoloMatch* solo = play().run().solo();
        return solo != nullptr && solo->canUndo() && !game().controls().binds(keyOf('u'));
    }

    [[nodiscard]] Line caption(const MatchView& view) const {
        const match::Run& run = play().run();
        const match::SoloMatch* solo = run.solo();
        if (solo == nullptr) {
            const std::optional<match::News>& news = play().news();
            return run.isOver() ? lineOf(headlineOf(view), Style::Green | Style::Bold)
                                : Line{{fmt::format("Test: {}  ", nameOf(run.record().mode)), Style::Cyan},
                                       {news ? ui::describe(*news, run.record().names) : "", Style::Yellow}};
        }
        const game::WorldState world = solo->play().state();
        const game::Analysis* analysis = navigator_->visitor().editor()->solver().analysis();
        const game::Solution best = analysis != nullptr ? analysis->solution : game::Solution{};
        if (solo->isWon()) {
            return lineOf(
                fmt::format("You won in {}.", comparedWithPar(world.moves, best, game().kind().unit)),
                Style::Green | Style::Bold);
        }
        if (run.isOver()) {
            return lineOf("You lost.", Style::Red | Style::Bold);
        }
        return {{"Test  ", Style::Cyan},
                {best.wins() ? fmt::format("{} {}  ", nameOfTarget(best), best.cost) : "", Style::Yellow},
                {world.player.powered ? fmt::format("Safe steps: {}", world.player.safeSteps) : ""}};
    }

    Navigator* navigator_;
};

}  // namespace

std::shared_ptr<Screen> Pages::testScreen() {
    return std::make_shared<TestScreen>(*navigator_);
}

}  // namespace warren::ui
