#include <fmt/core.h>

#include "common/layout.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

std::shared_ptr<Screen> Pages::waitingRoomScreen() {
    return menuScreen([this] { return waitingRoom(); }, "", [this] { openPause(); });
}

Menu Pages::waitingRoom() {
    const Room& room = *visitor().room();
    const bool hasOthers = visitor().app().has(app::Needs::Others);
    Menu menu{hasOthers ? headingOf(room) : fmt::format("{}, {}", room.rules().name, room.setup().game.name)};
    menu.markLive();

    // Eight places and the choices must fit 24 rows, so the results leave little space for the rest.
    const bool hasFreeSeat = !room.whyClosed();
    std::vector<Line> invitation =
        hasOthers && hasFreeSeat ? invitationTo(room, visitor().origin()) : std::vector<Line>{};
    if (room.run() != nullptr) {
        menu.addText(resultsOf(visitor()));
        invitation.resize(std::min<std::size_t>(invitation.size(), 1));
    } else {
        menu.addText({lineOf(std::string{purposeOf(room.setup().mode)}), Line{}});
        invitation.resize(invitation.empty() ? 0 : invitation.size() + 1);
    }
    menu.addText(invitation);
    menu.addText(rosterOf(room, visitor().app().players(), kUsualWidth));
    menu.addText(Line{});

    if (visitor().isHost()) {
        addCommand(menu, room.run() != nullptr ? "Start a rematch" : "Start the game", app::StartGame{});
        if (hasFreeSeat) {
            addCommand(menu, "Add an easy computer player", app::AddBot{game::Skill::Easy});
            addCommand(menu, "Add a hard computer player", app::AddBot{game::Skill::Hard});
        }
    } else {
        menu.addText(lineOf(waitingForHost(room)));
    }
    addSeatChoice(menu);
    addPage(menu, "More...", [this] { return pause(); });
    addCommand(menu, "Leave the room", app::Leave{});
    return menu;
}

template <typename Typed>
Menu Pages::otherPlayers(std::string title) {
    const rooms::Seating& seating = visitor().room()->seating();
    Menu menu{std::move(title)};
    for (const rooms::Occupant& other : seating.occupants()) {
        if (other.seat != visitor().seat()) {
            addCommand(menu, fmt::format("{} {}", match::digitOf(other.seat), other.name), Typed{other.name});
        }
    }
    if (std::is_same_v<Typed, app::Kick> && !seating.watchers().empty()) {
        addQuestion<Typed>(menu, "A watcher...", "Their name");
    }
    return menu;
}

Menu Pages::pause() {
    const Room& room = *visitor().room();
    const bool isSolo = visitor().isIn(app::Scope::Solo);
    const bool hasOthers = visitor().app().has(app::Needs::Others);
    Menu menu{isSolo || !room.isUnderWay()
                  ? fmt::format("{}: {}", isSolo ? "Paused" : "Menu", room.setup().game.title())
                  : "Menu: the game goes on meanwhile"};
    menu.addChoice("Resume", [this] { navigator_->pop(); });
    menu.addChoice("Help", [this] { openHelp(); });
    if (isSolo) {
        addCommand(menu, "Hint", app::AskHint{});
        addCommand(menu, "Undo", app::Undo{});
        if (room.game().description().levels > 1) {
            addCommand(menu, "Restart this level", app::Restart{.onlyLevel = true});
        }
        addCommand(menu, "Restart the game", app::Restart{});
    } else if (room.isUnderWay()) {
        addPage(menu, "Follow another player", [this] { return otherPlayers<app::Follow>("Follow whom?"); });
    }
    if (visitor().offers(app::Kick::kAvailable) && visitor().isHost()) {
        addPage(menu, "Send someone out", [this] { return otherPlayers<app::Kick>("Send whom out?"); });
    }
    addSeatChoice(menu);
    if (hasOthers) {
        addPeopleChoices(menu);
    }
    addCommand(menu, isSolo ? "Leave this game" : "Leave the room", app::Leave{});
    addCommand(
        menu, visitor().app().has(app::Needs::LocalStore) ? "Quit Warren, and keep this game" : "Quit Warren",
        app::Quit{});
    if (hasOthers && visitor().seat()) {
        menu.addText({Line{}, lineOf(wayBackOf(visitor()))});
    }
    return menu;
}

Menu Pages::help() {
    const Room& room = *visitor().room();
    Menu page{fmt::format("How to play {}", room.game().kind().name)};
    if (!room.rules().isForOne()) {
        page.addText(lineOf(std::string{purposeOf(room.setup().mode)}));
        page.addText(lineOf("The others are drawn as their seats' digits."));
    }
    page.addText(helpFor(room.game()));
    page.addText(shortcutLine(visitor(), Shortcuts::All));
    page.addText(lineOf("The arrow keys work too."));
    return page;
}

void Pages::addSeatChoice(Menu& menu) {
    if (visitor().offers(app::EnterRoom::kAvailable) && !visitor().room()->whyClosed()) {
        addCommand(menu, "Take a seat", app::EnterRoom{visitor().room()->code()});
    }
}

}  // namespace warren::ui
