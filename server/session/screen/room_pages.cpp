#include <fmt/core.h>

#include "server/session/help.hpp"
#include "server/session/room_text.hpp"
#include "server/session/screen/game_screen.hpp"
#include "server/session/screen/pages.hpp"

namespace warren::session {

Menu Pages::waitingRoom() {
    const Room& room = *session_->room();
    const bool online = session_->hub().isOnline();
    Menu menu{online ? headingOf(room) : fmt::format("{}, {}", nameOf(room.mode()), room.namedGame().name)};
    menu.markLive();
    // Eight places and the choices must fit 24 rows, so the results leave little space for the rest.
    const bool hasFreeSeat = !room.whyClosed();
    std::vector<Line> invitation =
        online && hasFreeSeat ? invitationTo(room, session_->origin()) : std::vector<Line>{};
    if (room.hasRun()) {
        menu.addText(resultsOf(castOf(room)));
        invitation.resize(std::min<std::size_t>(invitation.size(), 1));
    } else {
        menu.addText({lineOf(std::string{purposeOf(room.mode())}), Line{}});
        invitation.resize(invitation.empty() ? 0 : invitation.size() + 1);
    }
    menu.addText(invitation);
    menu.addText(rosterOf(room, kUsualWidth));
    menu.addText(Line{});
    if (session_->seat() == room.host()) {
        addCommand(menu, room.hasRun() ? "Start a rematch" : "Start the game", "start");
        if (hasFreeSeat) {
            addCommand(menu, "Add an easy computer player", "bot easy");
            addCommand(menu, "Add a hard computer player", "bot hard");
        }
    } else {
        menu.addText(lineOf(fmt::format("Waiting for {} to start {}.", room.occupant(room.host())->name,
                                        room.hasRun() ? "a rematch" : "the game")));
    }
    if (!session_->seat() && !room.whyClosed()) {
        addCommand(menu, "Take a seat", "join " + room.code());
    }
    addPage(menu, "More...", [this] { return pause(); });
    addCommand(menu, "Leave the room", "leave");
    return menu;
}

Menu Pages::pause() {
    const Room& room = *session_->room();
    const bool isSolo = session_->solo() != nullptr;
    Menu menu{isSolo || !room.isUnderWay() ? fmt::format("{}: {}", isSolo ? "Paused" : "Menu", room.title())
                                           : "Menu: the game goes on meanwhile"};
    menu.addChoice("Resume", [this] { navigator_->back(); });
    addPage(menu, "Help", [this] { return help(); });
    if (isSolo) {
        addCommand(menu, "Hint", "hint");
        addCommand(menu, "Undo", "undo");
        if (room.game().description().levels > 1) {
            addCommand(menu, "Restart this level", "retry");
        }
        addCommand(menu, "Restart the game", "restart");
    } else if (room.isUnderWay()) {
        addPage(menu, "Follow another player", [this] { return roomMates("Follow whom?", "follow"); });
    }
    if (!isSolo && session_->seat() == room.host()) {
        addPage(menu, "Send someone out", [this] { return roomMates("Send whom out?", "kick"); });
    }
    if (!session_->seat() && !room.whyClosed()) {
        addCommand(menu, "Take a seat", "join " + room.code());
    }
    if (session_->hub().isOnline()) {
        addPeopleChoices(menu);
    }
    addCommand(menu, isSolo ? "Leave this game" : "Leave the room", "leave");
    addCommand(menu,
               session_->hub().isOnline() || session_->hub().archive() == nullptr
                   ? "Quit Warren"
                   : "Quit Warren, and keep this game",
               "quit");
    if (session_->hub().isOnline() && session_->seat()) {
        menu.addText({Line{}, lineOf(wayBackOf(*session_))});
    }
    return menu;
}

Menu Pages::help() {
    const Room& room = *session_->room();
    Menu page{"How to play " + room.game().description().kind};
    if (room.mode() != Mode::Solo) {
        page.addText(lineOf(std::string{purposeOf(room.mode())}));
        page.addText(lineOf("The others are drawn as their seats' digits."));
    }
    page.addText(helpFor(room.game()));
    page.addText(shortcutLine(*session_, Shortcuts::All));
    page.addText(lineOf("The arrow keys work too."));
    return page;
}

Menu Pages::roomMates(const std::string& title, const std::string& command) {
    const Room& room = *session_->room();
    Menu menu{title};
    for (const Seat seat : room.takenSeats()) {
        if (const std::string& name = room.occupant(seat)->name; seat != session_->seat()) {
            addCommand(menu, fmt::format("{} {}", digitOf(seat), name), fmt::format("{} {}", command, name));
        }
    }
    if (command == "kick" && !room.watchers().empty()) {
        addQuestion(menu, "A watcher...", "Their name", command);
    }
    return menu;
}

}  // namespace warren::session
