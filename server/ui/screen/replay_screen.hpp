#pragma once

#include "server/ui/screen/screen.hpp"

namespace warren::ui {

/// For a visitor who is watching a replay.
class ReplayScreen final : public Screen {
public:
    explicit ReplayScreen(Navigator& navigator) : navigator_{&navigator} {}

    PendingRedraw press(Key key) override;
    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw pending) override;

private:
    Navigator* navigator_;
};

}  // namespace warren::ui
