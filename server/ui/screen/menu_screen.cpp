#include "server/ui/screen/pages.hpp"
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
        if (key == keyOf('t') && navigator_->visitor().offers(app::Say::kAvailable)) {
            navigator_->askWhatToSay();
        } else if (key != Key::Escape && key != keyOf('q')) {
            if (const Menu::Choice choice = page_().press(key, cursor_)) {
                choice();
            }
        } else {
            onEscape_();
        }
        return PendingRedraw::Everything;
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) override {
        constexpr std::chrono::seconds kBetweenLiveRedraws{1};
        const app::Visitor& visitor = navigator_->visitor();
        const Menu menu = page_();
        menu.draw(frame, cursor_);
        Line keys = menu.keys();
        if (visitor.offers(app::Say::kAvailable)) {
            addKeyHint(keys, "t", "talk");
        }
        if (!escapeLabel_.empty()) {
            addKeyHint(keys, "Esc or q", escapeLabel_);
        }
        footer.draw(frame, {}, keys, footer.chat.empty() ? 0 : FooterArea::chatRowsUnder(frame));
        if (menu.isLive() && visitor.app().has(app::Needs::Others)) {
            redraw_.setFor(visitor.alarms().now() + kBetweenLiveRedraws);
        }
        return Footer::Drawn;
    }

private:
    Navigator* navigator_;
    Page page_;
    std::string_view escapeLabel_;
    Menu::Choice onEscape_;
    Menu::Cursor cursor_;
    Alarm redraw_{navigator_->visitor().alarms(), [this] { navigator_->invalidate(); }};
};

}  // namespace

std::shared_ptr<Screen> Pages::menuScreen(Page page, std::string_view escapeLabel, Menu::Choice onEscape) {
    return std::make_shared<MenuScreen>(*navigator_, std::move(page), escapeLabel, std::move(onEscape));
}

}  // namespace warren::ui
