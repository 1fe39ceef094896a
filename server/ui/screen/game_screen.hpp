#pragma once

#include "server/ui/screen/game_footer.hpp"
#include "server/ui/screen/pages.hpp"

namespace warren::ui {

/// The game in the visitor's room, played or watched, and then its last frame.
class GameScreen final : public Screen {
public:
    /// Made for a game with others that is over, it closes by itself, to show the results under it.
    GameScreen(Navigator& navigator, Pages& pages);

    PendingRedraw press(Key key) override;
    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw pending) override;

private:
    /// All that a move can change and the footer depends on.
    struct FooterBasis {
        std::size_t level = 0;
        /// Nothing without power.
        std::optional<int> safeSteps{};
        match::Seat viewpoint = 0;
        std::size_t chatRows = 0;

        friend bool operator==(const FooterBasis&, const FooterBasis&) = default;
    };

    void use(Shortcut shortcut);
    void pressAsWatcher(Key key);
    void pressAtEnding(Key key);

    app::Visitor* visitor_;
    /// Nothing at an ending, whose footer must not stay if an undo brings the game back.
    std::optional<FooterBasis> drawn_;
    Navigator* navigator_;
    Pages* pages_;
    Alarm ending_{visitor_->alarms(), [this] { navigator_->pop(); }};
};

}  // namespace warren::ui
