#pragma once

#include "server/ui/screen/menu.hpp"
#include "server/ui/screen/screen.hpp"

namespace warren::ui {

/// Makes a menu from how things are now.
using Page = std::function<Menu()>;

class MenuScreen final : public Screen {
public:
    /// Esc and q go back, unless they are given something else to do. An empty label hides them.
    MenuScreen(Navigator& navigator, Page page, std::string_view escapeLabel = "back",
               Menu::Choice onEscape = nullptr)
        : navigator_{&navigator},
          page_{std::move(page)},
          escapeLabel_{escapeLabel},
          onEscape_{std::move(onEscape)} {}

    PendingRedraw press(Key key) override;
    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw pending) override;

private:
    Navigator* navigator_;
    Page page_;
    std::string_view escapeLabel_;
    Menu::Choice onEscape_;
    Menu::Cursor cursor_;
    Alarm redraw_{navigator_->visitor().alarms(), [this] { navigator_->invalidate(); }};
};

}  // namespace warren::ui
