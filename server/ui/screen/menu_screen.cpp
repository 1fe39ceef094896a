#include <utility>

#include "common/text.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

class MenuScreen final : public Screen {
public:
    MenuScreen(Navigator& navigator, Page page, std::string_view escapeLabel, Menu::Choice onEscape)
        : navigator_{&navigator},
          page_{std::move(page)},
          escapeLabel_{escapeLabel},
          onEscape_{std::move(onEscape)} {}

    PendingRedraw press(Key key) override {
        pressedSinceDrawn_ = true;
        if (talks(key)) {
            navigator_->askWhatToSay();
        } else if (escapes(key)) {
            choose(onEscape_);
        } else if (const Menu menu = page_(); !menu.takes(key)) {
            navigator_->explain(whyKeyDoesNothing(
                key, [&](Key other) { return talks(other) || escapes(other) || menu.takes(other); }));
        } else if (const Menu::Choice choice = menu.press(key, cursor_)) {
            choose(choice);
        } else {
            hasMovedSinceDrawn_ = true;
            navigator_->setJustChanged(false);  // Whoever moves the cursor has seen the menu.
        }
        return PendingRedraw::Everything;
    }

    // Its label shows what was meant, so it counts even if the screen has just changed.
    bool tap(const Tap& tap) override {
        const std::optional<Menu::Choice> choice = page_().tap(tap.row, tap.label, cursor_);
        pressedSinceDrawn_ = true;
        hasMovedSinceDrawn_ = hasMovedSinceDrawn_ || choice.has_value();
        if (choice && *choice) {
            (*choice)();
        }
        return choice.has_value();
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) override {
        constexpr std::chrono::seconds kBetweenLiveRedraws{1};
        const app::Visitor& visitor = navigator_->visitor();
        const Menu menu = page_();
        if (!hasMovedSinceDrawn_ && highlighted_.starts_with("> ")) {
            menu.follow(std::string_view{highlighted_}.substr(2), cursor_);
        }
        hasMovedSinceDrawn_ = false;
        const std::optional<Preview> preview =
            navigator_->placesAsides() ? menu.previewAt(cursor_) : std::nullopt;
        menu.draw(frame, cursor_,
                  preview ? asideOf(*preview, navigator_->isGraphical()) : std::vector<Line>{});
        noteHighlighted(
            menu.takes(Key::Enter) ? plainText(frame.body.at(static_cast<std::size_t>(frame.focus.y))) : "");
        Line keys = menu.keys();
        if (visitor.offers(app::Say::kAvailable)) {
            addKeyHint(keys, "t", "talk");
        }
        if (!escapeLabel_.empty()) {
            addKeyHint(keys, "Esc or q", escapeLabel_);
        }
        footer.draw(frame, {}, keys);
        if (menu.isLive() && visitor.app().has(app::Needs::Others)) {
            redraw_.setFor(visitor.alarms().now() + kBetweenLiveRedraws);
        }
        return Footer::Drawn;
    }

    void describe(Scene& scene) const override {
        if (scene.game != nullptr) {
            return;
        }
        if (const std::optional<Preview> preview = page_().previewAt(cursor_)) {
            scene.game = preview->game;
        }
    }

private:
    [[nodiscard]] bool talks(Key key) const {
        return key == keyOf('t') && navigator_->visitor().offers(app::Say::kAvailable);
    }
    [[nodiscard]] bool escapes(Key key) const {
        return onEscape_ && (key == Key::Escape || key == keyOf('q'));
    }

    void choose(const Menu::Choice& choice) {
        if (navigator_->hasJustChanged()) {
            navigator_->explain(kJustChanged);
        } else {
            choice();
        }
    }

    // What others do can put another choice under the cursor: a new host finds "Start the game" there.
    void noteHighlighted(std::string_view row) {
        if (!std::exchange(pressedSinceDrawn_, false) && !highlighted_.empty() && trim(row) != highlighted_) {
            navigator_->setJustChanged(true);
        }
        highlighted_ = trim(row);
    }

    Navigator* navigator_;
    Page page_;
    std::string_view escapeLabel_;
    Menu::Choice onEscape_;
    Menu::Cursor cursor_;
    std::string highlighted_;
    bool pressedSinceDrawn_ = false;
    bool hasMovedSinceDrawn_ = false;
    Alarm redraw_{navigator_->visitor().alarms(), [this] { navigator_->invalidate(); }};
};

}  // namespace

std::shared_ptr<Screen> Pages::menuScreen(Page page, std::string_view escapeLabel, Menu::Choice onEscape) {
    return std::make_shared<MenuScreen>(*navigator_, std::move(page), escapeLabel, std::move(onEscape));
}

}  // namespace warren::ui
