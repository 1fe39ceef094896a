#pragma once

#include <functional>
#include <string>

#include "server/session/screen/menu.hpp"
#include "server/session/session.hpp"

namespace warren::session {

using Page = std::function<Menu()>;

/// What a menu's choices can do.
class Navigator : public Interface {
public:
    /// Runs a lobby command, and closes the open pages unless it is refused.
    virtual void run(const std::string& command) = 0;
    virtual void open(Page page) = 0;
    virtual void back() = 0;
    /// Has the player type the rest of a command.
    virtual void ask(std::string question, std::string commandStart) = 0;
    /// Null where the dialect has no way back to plain text.
    [[nodiscard]] virtual std::function<void()> wayToText() = 0;
};

/// Every menu. Their choices are the lobby's own commands, so a full screen can do all that a prompt can.
class Pages {
public:
    Pages(Session& session, Navigator& navigator) : session_{&session}, navigator_{&navigator} {}

    // lobby_pages.cpp
    [[nodiscard]] Menu home();

    /// `home` reads them again the next time, and otherwise not: rows must not move under the cursor.
    void forgetSavedGames() { savedGames_.reset(); }

    // room_pages.cpp
    [[nodiscard]] Menu waitingRoom();
    [[nodiscard]] Menu pause();
    [[nodiscard]] Menu help();

private:
    // history_pages.cpp
    void addContinueChoices(Menu& menu);
    [[nodiscard]] Menu history();
    [[nodiscard]] Menu gamesWithScores();
    void openScores(const std::string& gameName);
    void openRecentRuns();

    [[nodiscard]] Menu together();
    [[nodiscard]] Menu modes();
    [[nodiscard]] Menu gamesToHost(Mode mode);
    [[nodiscard]] Menu rooms();
    [[nodiscard]] Menu roomOptions(const std::string& code);
    [[nodiscard]] Menu people();
    /// Each of the room's other players, or visitors, as a choice of `command NAME`.
    [[nodiscard]] Menu roomMates(const std::string& title, const std::string& command);

    /// Those that can be played that way. `choose` is given a game's name.
    void addGames(Menu& menu, Mode mode, const std::function<void(const std::string&)>& choose);
    void enterGame(const std::string& gameName, Mode mode);
    void addPeopleChoices(Menu& menu);
    void addCommand(Menu& menu, std::string label, std::string command);
    void addQuestion(Menu& menu, std::string label, std::string question, std::string commandStart);
    void addPage(Menu& menu, std::string label, Page page);

    Session* session_;
    Navigator* navigator_;
    std::optional<std::vector<SavedRoom>> savedGames_;
    bool wantsPrivacy_ = false;
};

}  // namespace warren::session
