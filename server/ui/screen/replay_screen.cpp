#include "common/layout.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::optional<app::Command> replayCommandFor(Key key, const match::Replay& replay) {
    const auto is = [key](Key named, char character) { return key == named || key == keyOf(character); };
    if (is(Key::Left, 'a') || is(Key::Right, 'd')) {
        return app::Seek{is(Key::Left, 'a') ? -1 : 1};
    }
    if (is(Key::Up, '+') || is(Key::Down, '-')) {
        return app::SetSpeed{replay.speed() * (is(Key::Up, '+') ? 2 : 0.5)};
    }
    switch (key) {
        case Key::Home: return app::Seek{-std::ssize(replay.record().events)};
        case Key::End: return app::Seek{std::ssize(replay.record().events)};
        case Key::Space: return replay.isPlaying() ? app::Command{app::Seek{0}} : app::PlayOn{};
        case Key::Enter: return app::TakeOver{};
        default: break;
    }
    if (is(Key::Escape, 'q')) {
        return app::Leave{};
    }
    return rulesOf(replay.record().mode).isForOne() ? std::nullopt : followFor(key);
}

/// For a visitor who is watching a replay.
class ReplayScreen final : public Screen {
public:
    explicit ReplayScreen(Navigator& navigator) : navigator_{&navigator} {}

    PendingRedraw press(Key key) override {
        const match::Replay& replay = *navigator_->visitor().replay();
        if (const auto command = replayCommandFor(key, replay)) {
            navigator_->request(*command, [](const app::Reply& /*reply*/) {});  // The caption says it all.
        } else {
            navigator_->explain(whyKeyDoesNothing(
                key, [&](Key other) { return replayCommandFor(other, replay).has_value(); }));
        }
        return PendingRedraw::Everything;
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) override {
        const match::Replay& replay = *navigator_->visitor().replay();
        Line keys;
        addKeyHint(keys, "Space", replay.isPlaying() ? "pause" : "play");
        addKeyHint(keys, "Left/Right", "step");
        addKeyHint(keys, "+/-", "speed");
        if (!rulesOf(replay.record().mode).isForOne()) {
            addKeyHint(keys, "1-8", "follow");
        }
        addKeyHint(keys, "Enter", "take over");
        addKeyHint(keys, "q", "leave");
        drawMatch(frame, viewOf(replay), replay.viewpoint(), kUsualWidth, navigator_->camera());
        footer.draw(frame, lineOf(captionOf(replay), Style::Cyan), keys);
        return Footer::Drawn;
    }

private:
    Navigator* navigator_;
};

}  // namespace

std::shared_ptr<Screen> Pages::replayScreen() {
    return std::make_shared<ReplayScreen>(*navigator_);
}

}  // namespace warren::ui
