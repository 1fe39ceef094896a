#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "common/key.hpp"
#include "server/app/app.hpp"
#include "server/ui/screen/menu.hpp"
#include "server/ui/screen/screen.hpp"

namespace warren::ui {

// game_footer.cpp: what is shown under a game, and Warren's own keys there.

enum class Shortcut : std::uint8_t { Hint, Undo, Retry, Talk, Help, Claim, Next, Review, Replay, Practise };

/// What a key stands for here, if anything. The game's own keys always win.
[[nodiscard]] std::optional<Shortcut> shortcutFor(Key key, app::Visitor& visitor);
/// For a key that `shortcutFor` does not know here. Empty unless it would somewhere else.
[[nodiscard]] std::string_view whyNoShortcut(Key key, app::Visitor& visitor);

enum class Shortcuts : std::uint8_t { All, InPlay, AtEnding };
[[nodiscard]] Line shortcutLine(app::Visitor& visitor, Shortcuts which);

/// They have just won, and could lose the name that they won under.
[[nodiscard]] bool shouldOfferClaim(const app::Visitor& visitor);

/// The line under the map: title, par, and the level or power; or how it ended.
[[nodiscard]] Line gameCaption(const app::Visitor& visitor);
/// The line under that.
[[nodiscard]] Line gameKeys(app::Visitor& visitor, bool isGraphical);

/// What goes between those two at the end of a solo game.
[[nodiscard]] std::vector<Line> soloAfterword(app::Visitor& visitor, bool isGraphical);

/// The listed game of several levels that they are playing or practising; null for any other.
[[nodiscard]] const game::NamedGame* campaignOf(const app::Visitor& visitor);

/// Makes a menu from how things are now.
using Page = std::function<Menu()>;

/// Makes every screen and menu. A menu's choices are the same commands as typed lines become, so a full
/// screen can do all that a prompt can.
class Pages {
public:
    explicit Pages(Navigator& navigator) : navigator_{&navigator} {}

    [[nodiscard]] std::shared_ptr<Screen> gameScreen();
    [[nodiscard]] std::shared_ptr<Screen> replayScreen();
    [[nodiscard]] std::shared_ptr<Screen> reviewScreen();
    [[nodiscard]] std::shared_ptr<Screen> editorScreen();
    [[nodiscard]] std::shared_ptr<Screen> testScreen();
    [[nodiscard]] std::shared_ptr<Screen> homeScreen();
    [[nodiscard]] std::shared_ptr<Screen> waitingRoomScreen();
    void open(Page page) {
        navigator_->push(menuScreen(std::move(page), "back", [this] { navigator_->pop(); }));
    }
    void openOwnName() {
        open([this] { return ownName(); });
    }
    void openPause() {
        open([this] { return pause(); });
    }
    void openHelp() {
        open([this] { return help(); });
    }

    /// For a solo player who has just cleared a level in that many moves.
    void openClearedLevel(long long moves);
    /// Those of `campaignOf` that can be practised.
    void openLevels();
    /// Leaves a room with others for the replay of its last game. Asks first if that costs a seat.
    void watchReplay();
    /// Asks for a name first, if the visitor has only a guest's.
    void claim();
    /// Opens a page for a reply that must be copied down. Does nothing for any other.
    void openAnswer(const app::Reply& reply, bool isRemembered);

    /// Asks for one thing that the home menu lacks, if it lacks any: the progress, or the games to continue.
    /// Those are not read for each frame, since rows must not move under the cursor.
    void readForHome();
    void forgetSavedGames() { savedGames_.reset(); }

private:
    [[nodiscard]] Menu home();
    /// For the game at that place in the catalogue.
    [[nodiscard]] Menu::Row homeRow(std::size_t place);
    void addPuzzles(Menu& menu, const players::Progress& progress);
    [[nodiscard]] Menu together();
    /// A mode and then a game, for a new room or for the visitor's own.
    [[nodiscard]] Menu modes();
    [[nodiscard]] Menu gamesFor(match::Mode mode);
    [[nodiscard]] Menu openRooms();
    [[nodiscard]] Menu roomOptions(const std::string& code);
    [[nodiscard]] Menu people();
    [[nodiscard]] Menu messages();
    /// Those that can be played that way. `choose` is given a game's name.
    void addGames(Menu& menu, match::Mode mode, const std::function<void(const std::string&)>& choose);
    /// The same, with a row that is made from a game's place in the catalogue.
    void setGames(Menu& menu, match::Mode mode, const std::function<Menu::Row(std::size_t)>& rowOfGame);
    void addPeopleChoices(Menu& menu);

    [[nodiscard]] Menu ownName();
    void openKeys();

    [[nodiscard]] Menu waitingRoom();
    /// The same for a browser, which need not fit 24 rows of 80 columns.
    void fillGraphicalRoom(Menu& menu, std::vector<Line> top, const std::vector<Line>& invitation,
                           const std::vector<Line>& bottom);
    /// The link to the visitor's room. Empty if it is closed, or the server has no page.
    [[nodiscard]] std::string openLink() const;
    void openQrCode();
    void addWaitingRoomChoices(Menu& menu);
    [[nodiscard]] Menu door();
    void addHostChoices(Menu& menu);
    [[nodiscard]] Menu pause();
    [[nodiscard]] Menu help();
    /// Each of the room's other players, as a choice of that command with their name.
    template <typename Typed>
    [[nodiscard]] Menu otherPlayers(std::string title);
    void addSeatChoice(Menu& menu);

    [[nodiscard]] Menu campaigns();
    /// Of the game with that version.
    [[nodiscard]] Menu levels(const std::string& version);
    void practise(const app::Practise& command);

    [[nodiscard]] Menu making();
    void openDrafts(bool discards);
    /// `replaces` the page that is open.
    void openPublished(const app::ListPublished& command, bool replaces);
    [[nodiscard]] Menu publishedGames(const storage::PublishedPage& page);
    [[nodiscard]] Menu publishedGame(const storage::Publication& about);
    void openPublication(const storage::Publication& about);

    [[nodiscard]] Menu history();
    [[nodiscard]] Menu scores(const app::ScoreTable& table);
    void openScores(const std::string& game);
    void openRecentRuns();

    [[nodiscard]] app::Visitor& visitor() const { return navigator_->visitor(); }
    /// `onEscape` is what Esc and q do. An empty label hides them.
    [[nodiscard]] std::shared_ptr<Screen> menuScreen(Page page, std::string_view escapeLabel,
                                                     Menu::Choice onEscape);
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
            navigator_->ask(
                question, [](std::string text) { return Typed{std::move(text), Members...}; }, "");
        });
    }

    Navigator* navigator_;
    std::optional<std::vector<storage::Listing>> savedGames_;
    bool wantsPrivacy_ = false;
};

}  // namespace warren::ui
