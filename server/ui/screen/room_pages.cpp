#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/screen/qr_code.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

// Empty unless the arrows need explaining.
Line arrowsOf(const game::Game& game) {
    const bool turns = game.start()->state().player.facing.has_value();
    return turns ? lineOf("Up steps forward. Left and right turn you.") : Line{};
}

}  // namespace

std::shared_ptr<Screen> Pages::waitingRoomScreen() {
    // The code is made once, and only if it is drawn: it costs more than the rest of the frame.
    const auto page = [this, qrCode = std::vector<Line>{}]() mutable {
        Menu menu = waitingRoom();
        if (const std::string link = openLink(); !link.empty()) {
            qrCode = qrCode.empty() ? qrCodeOf(link, Style::Aside) : qrCode;
            menu.setAside(qrCode);
        }
        return menu;
    };
    return menuScreen(page, "", [this] { openPause(); });
}

std::string Pages::openLink() const {
    return visitor().room()->whyClosed() ? "" : linkTo(*visitor().room(), visitor().origin());
}

void Pages::openQrCode() {
    open([link = openLink(), rows = qrCodeOf(openLink())] {
        Menu page{link};
        page.addText(rows);
        return page;
    });
}

Menu Pages::waitingRoom() {
    const Room& room = *visitor().room();
    const bool hasOthers = visitor().app().has(app::Needs::Others);
    Menu menu{hasOthers ? headingOf(room)
                        : fmt::format("{}, {}", nameOf(room.setup().mode), room.setup().game.name)};
    menu.markLive();

    std::vector<Line> top = room.run() != nullptr
                                ? resultsOf(visitor(), TallyAs::Column)
                                : std::vector{lineOf(std::string{purposeOf(room.setup().mode)}), Line{}};
    std::vector<Line> invitation =
        hasOthers && !room.whyClosed() ? invitationTo(room, visitor().origin()) : std::vector<Line>{};
    if (!invitation.empty()) {
        invitation.resize(room.run() != nullptr ? 1 : invitation.size() + 1);
    }
    std::vector<Line> bottom(1);
    if (const std::optional<Time> start = room.startsAt()) {
        const long long left =
            std::chrono::ceil<std::chrono::seconds>(*start - visitor().alarms().now()).count();
        bottom.push_back(lineOf(fmt::format("It starts in {}. Computer players fill it up.",
                                            counted(std::max(left, 1LL), "second")),
                                Style::Yellow));
    } else if (!visitor().isHost()) {
        bottom.push_back(lineOf(waitingForHost(room)));
    }
    if (navigator_->isGraphical()) {
        fillGraphicalRoom(menu, std::move(top), invitation, bottom);
        return menu;
    }
    std::vector<Line> roster = rosterOf(room, visitor(), kUsualWidth);
    Menu choices{""};
    addWaitingRoomChoices(choices);

    // The results and the choices must fit 24 rows. "More..." has the rest too.
    constexpr std::size_t kRows = 18;
    for (std::vector<Line>* spare : {&invitation, &roster}) {
        if (room.run() != nullptr &&
            top.size() + invitation.size() + roster.size() + bottom.size() + choices.height() > kRows) {
            spare->clear();
        }
    }
    for (const std::vector<Line>* part : {&top, &invitation, &roster, &bottom}) {
        menu.addText(*part);
    }
    addWaitingRoomChoices(menu);
    return menu;
}

void Pages::fillGraphicalRoom(Menu& menu, std::vector<Line> top, const std::vector<Line>& invitation,
                              const std::vector<Line>& bottom) {
    const bool hasResults = visitor().room()->run() != nullptr;
    if (hasRecap(visitor())) {
        top.back() = lineOf(hasReplay(visitor()) ? "" : "Its replay opens tomorrow.");
    }
    menu.addText(top);
    menu.addText(bottom);
    // Results fill most of a phone's screen, so after them the choices come first.
    if (hasResults) {
        addWaitingRoomChoices(menu);
    }
    menu.addText(invitation);
    menu.addText(rosterOf(*visitor().room(), visitor(), kUnlimitedWidth));
    if (!hasResults) {
        addWaitingRoomChoices(menu);
    }
}

void Pages::watchReplay() {
    navigator_->confirm(visitor().seat() ? "Leave this room, and watch the replay?" : "",
                        [this, run = visitor().room()->run()->id()] {
                            navigator_->request(app::Leave{}, [](const app::Reply& /*reply*/) {});
                            navigator_->run(app::WatchRun{run});
                        });
}

void Pages::addWaitingRoomChoices(Menu& menu) {
    const Room& room = *visitor().room();
    const bool isGraphical = navigator_->isGraphical();
    if (visitor().isHost()) {
        addCommand(menu, fmt::format("Start {}", nextRoundOf(room)), app::StartGame{});
    }
    // Whoever follows a link has not seen the home menu, where names are chosen.
    if (const std::string& name = visitor().player().name; isGraphical && players::guestNumberOf(name)) {
        addQuestion<app::Rename>(menu, fmt::format("Choose a name: you are {}", name), "Your name");
    }
    if (visitor().isHost()) {
        if (!room.whyClosed()) {
            addCommand(menu, "Add an easy computer player", app::AddBot{game::Skill::Easy});
            addCommand(menu, "Add a hard computer player", app::AddBot{game::Skill::Hard});
        }
        addPage(menu, "Change the game or the mode...", [this] { return modes(); });
        if (!room.door().waiting().empty()) {
            addPage(menu, "Let someone in...", [this] { return door(); });
        }
    }
    addSeatChoice(menu);
    // The page has the code itself, beside the menu or under Share.
    if (!isGraphical && !openLink().empty() && room.run() == nullptr) {
        menu.addChoice("Show the link as a QR code", [this] { openQrCode(); });
    }
    addPage(menu, "More...", [this] { return pause(); });
    if (isGraphical && hasReplay(visitor())) {
        menu.addChoice("Watch the replay", [this] { watchReplay(); });
    }
    if (shouldOfferClaim(visitor())) {
        menu.addChoice("You won! Claim your name, so that it stays yours", [this] { claim(); });
    }
    addCommand(menu, "Leave the room", app::Leave{});
}

Menu Pages::door() {
    const rooms::Door& door = visitor().room()->door();
    Menu menu{"Let whom in?"};
    menu.markLive();
    // The earliest first, so that a newcomer moves no row under the cursor.
    for (const players::Person& person : std::vector(door.waiting().rbegin(), door.waiting().rend())) {
        const players::Person* kicked = door.kickedFrom(person.address);
        const bool isSuspect = kicked != nullptr && !kicked->name.empty();
        addCommand(menu, person.name + (isSuspect ? ", from the same address as " + kicked->name : ""),
                   app::Admit{person.name});
    }
    addQuestion<app::Admit>(menu, "Someone who has not asked...", "Their name");
    return menu;
}

void Pages::addHostChoices(Menu& menu) {
    const Room& room = *visitor().room();
    addPage(menu, "Send someone out", [this] { return otherPlayers<app::Kick>("Send whom out?"); });
    if (room.isUnderWay()) {
        addPage(menu, "Choose the next game", [this] { return modes(); });
    }
    if (visitor().offers(app::LockRoom::kAvailable)) {
        addCommand(menu, room.door().isLocked() ? "Unlock the room" : "Lock the room",
                   app::LockRoom{!room.door().isLocked()});
        addPage(menu, "Let someone in", [this] { return door(); });
    }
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
    if (std::is_same_v<Typed, app::Kick> && visitor().app().has(app::Needs::Others)) {
        constexpr std::size_t kMostWatchers = 10;
        for (const players::PlayerId watcher :
             std::span{seating.watchers()}.first(std::min(seating.watchers().size(), kMostWatchers))) {
            const std::string& name = visitor().app().players().all().at(watcher).name;
            addCommand(menu, name + ", who watches", Typed{name});
        }
        addQuestion<Typed>(menu, "Someone else, or someone who has just left...", "Their name");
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
    const bool isWaiting = navigator_->isGraphical() && !isSolo && !room.isUnderWay();
    menu.addChoice(isWaiting ? "Back to the room" : "Resume", [this] { navigator_->pop(); });
    menu.addChoice("Help", [this] { openHelp(); });
    if (isSolo) {
        addCommand(menu, "Hint", app::AskHint{});
        addCommand(menu, "Undo", app::Undo{});
        if (room.game().description().levels > 1) {
            addCommand(menu, "Restart this level", app::Restart{.onlyLevel = true});
        }
        addCommand(menu, "Restart the game", app::Restart{});
        if (campaignOf(visitor()) != nullptr) {
            menu.addChoice("Practise a level...", [this] { openLevels(); });
        }
    } else if (room.isUnderWay()) {
        addPage(menu, "Follow another player", [this] { return otherPlayers<app::Follow>("Follow whom?"); });
    }
    if (visitor().offers(app::Kick::kAvailable) && visitor().isHost()) {
        addHostChoices(menu);
    }
    addSeatChoice(menu);
    if (!isSolo && !openLink().empty()) {
        menu.addChoice("Show the link as a QR code", [this] { openQrCode(); });
    }
    if (hasOthers) {
        addPeopleChoices(menu);
    }
    addCommand(menu, isSolo ? "Leave this game" : "Leave the room", app::Leave{});
    if (navigator_->offersQuit()) {
        addCommand(
            menu,
            visitor().app().has(app::Needs::LocalStore) ? "Quit Warren, and keep this game" : "Quit Warren",
            app::Quit{});
    }
    if (hasOthers) {
        menu.addText({Line{}, lineOf(wayBackOf(visitor()))});
    }
    return menu;
}

Menu Pages::help() {
    const Room& room = *visitor().room();
    Menu page{fmt::format("How to play {}", room.game().kind().name)};
    if (!room.rules().isForOne()) {
        page.addText(lineOf(std::string{purposeOf(room.mode())}));
        page.addText(lineOf("The others are drawn as their seats' digits."));
    }
    page.addText(helpFor(room.game()));
    page.addText(shortcutLine(visitor(), Shortcuts::All));
    if (navigator_->isGraphical()) {
        page.addText(lineOf("To move, swipe on the board, or use the arrows."));
        page.addText(arrowsOf(room.game()));
    } else {
        page.addText(lineOf("The arrow keys work too."));
    }
    return page;
}

void Pages::addSeatChoice(Menu& menu) {
    if (visitor().offers(app::EnterRoom::kAvailable) && !visitor().room()->whyClosed()) {
        addCommand(menu, "Take a seat", app::EnterRoom{visitor().room()->code()});
    }
}

}  // namespace warren::ui
