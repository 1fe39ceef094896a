#include "server/ui/screen/menu_screen.hpp"

#include "server/ui/wording/games.hpp"

namespace warren::ui {

PendingRedraw MenuScreen::press(Key key) {
    if (key == keyOf('t') && navigator_->visitor().offers(app::Say::kAvailable)) {
        navigator_->askWhatToSay();
    } else if (key != Key::Escape && key != keyOf('q')) {
        if (const Menu::Choice choice = page_().press(key, cursor_)) {
            choice();
        }
    } else if (onEscape_) {
        onEscape_();
    } else {
        navigator_->pop();
    }
    return PendingRedraw::Everything;
}

Footer MenuScreen::draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) {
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

}  // namespace warren::ui
