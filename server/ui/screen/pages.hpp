#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/ui/screen/menu_screen.hpp"

namespace warren::ui {

/// Every menu. Their choices are the same commands as typed lines become, so a full screen can do all that a
/// prompt can.
class Pages {
public:
    explicit Pages(Navigator& navigator) : navigator_{&navigator} {}

    // lobby_pages.cpp
    [[nodiscard]] std::shared_ptr<Screen> homeScreen();

    // room_pages.cpp
    [[nodiscard]] std::shared_ptr<Screen> waitingRoomScreen();
    void openPause() {
        open([this] { return pause(); });
    }
    void openHelp() {
        open([this] { return help(); });
    }

    // history_pages.cpp
    /// Asks for the games that the home menu offers to continue, unless it has them. They are not read for
    /// each frame, since rows must not move under the cursor.
    void readSavedGames();
    void forgetSavedGames() { savedGames_.reset(); }

private:
    [[nodiscard]] Menu home();
    [[nodiscard]] Menu together();
    [[nodiscard]] Menu modes();
    [[nodiscard]] Menu gamesToHost(match::Mode mode);
    [[nodiscard]] Menu openRooms();
    [[nodiscard]] Menu roomOptions(const std::string& code);
    [[nodiscard]] Menu people();
    /// Those that can be played that way. `choose` is given a game's name.
    void addGames(Menu& menu, match::Mode mode, const std::function<void(const std::string&)>& choose);
    void addPeopleChoices(Menu& menu);

    [[nodiscard]] Menu waitingRoom();
    [[nodiscard]] Menu pause();
    [[nodiscard]] Menu help();
    /// Each of the room's other players, as a choice of that command with their name.
    template <typename Typed>
    [[nodiscard]] Menu otherPlayers(std::string title);
    void addSeatChoice(Menu& menu);

    [[nodiscard]] Menu history();
    [[nodiscard]] Menu scores(const app::ScoreTable& table);
    void openScores(const std::string& game);
    void openRecentRuns();

    [[nodiscard]] app::Visitor& visitor() const { return navigator_->visitor(); }
    void open(Page page) { navigator_->push(std::make_shared<MenuScreen>(*navigator_, std::move(page))); }
    void addPage(Menu& menu, std::string label, Page page) {
        menu.addChoice(std::move(label), [this, page = std::move(page)] { open(page); });
    }
    void addCommand(Menu& menu, std::string label, app::Command command) {
        menu.addChoice(std::move(label), [this, command = std::move(command)] { navigator_->run(command); });
    }
    /// The answer becomes the command's first member, and `Members` the rest.
    template <typename Typed, auto... Members>
    void addQuestion(Menu& menu, std::string label, const char* question) {
        menu.addChoice(std::move(label), [this, question] {
            navigator_->ask(question,
                            [](std::string answer) { return Typed{std::move(answer), Members...}; });
        });
    }

    Navigator* navigator_;
    std::optional<std::vector<storage::Listing>> savedGames_;
    bool wantsPrivacy_ = false;
};

}  // namespace warren::ui
