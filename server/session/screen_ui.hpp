#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/session/menu.hpp"
#include "server/session/session.hpp"
#include "server/session/ui.hpp"

namespace warren::session {

/// Full-screen play: menus, the game, help and the ending, each drawn as a frame. Keys are all applied,
/// but only the latest state is drawn.
class ScreenUi final : public Ui {
public:
    ScreenUi(Session& session, Terminal& terminal) : session_{&session}, terminal_{&terminal} {}

    void start(std::string_view opening) override;
    void press(Key key) override;
    void endInput() override;
    void refresh() override;

private:
    void pressInMenu(Menu& menu, Key key);
    void pressInGame(Key key);
    void pressAtEnding(Key key);
    void run(std::string_view command);
    void drawGame(Frame& frame) const;

    [[nodiscard]] Menu gamesMenu();
    [[nodiscard]] Menu pauseMenu();
    [[nodiscard]] Menu helpPage() const;

    Session* session_;
    Terminal* terminal_;
    /// Under a game or `overlays_`; absent where the visit is for one game.
    std::optional<Menu> lobby_;
    /// Open over a game, the topmost last.
    std::vector<Menu> overlays_;
    Line message_;
    Time lastKeyTime_;
    bool changed_ = true;
};

}  // namespace warren::session
