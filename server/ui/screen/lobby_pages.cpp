#include <fmt/core.h>

#include <array>

#include "common/layout.hpp"
#include "server/match/start_match.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::vector<Line> rowsOfNotice(const std::vector<std::string>& notice) {
    constexpr std::size_t kMostRows = 10;
    std::vector<Line> rows;
    for (const std::string& line : notice) {
        const std::vector<Line> more = line.empty() ? std::vector<Line>(1) : wrapped(line, Style::Yellow);
        rows.insert(rows.end(), more.begin(), more.end());
    }
    rows.resize(std::min(rows.size(), kMostRows));
    return rows;
}

}  // namespace

std::shared_ptr<Screen> Pages::homeScreen() {
    const Page page = [this] { return home(); };
    return navigator_->offersQuit() ? menuScreen(page, "quit", [this] { navigator_->run(app::Quit{}); })
                                    : menuScreen(page, "", nullptr);
}

Menu Pages::home() {
    const bool hasOthers = visitor().app().has(app::Needs::Others);
    Menu menu{hasOthers ? "Warren: choose a game, " + visitor().player().name : "Warren: choose a game"};
    menu.pin(rowsOfNotice(visitor().app().policy().notice));
    if (hasOthers) {
        addPage(menu, "Play together: host, join, watch, chat...", [this] { return together(); });
        addCommand(menu, "Play now: versus, with whoever is here", app::PlayNow{});
        addPage(menu,
                visitor().player().account != 0 ? "Your name and devices..."
                                                : "Your name: choose, claim or log in...",
                [this] { return ownName(); });
    } else {
        addPage(menu, "Play with computer players...", [this] { return modes(); });
    }
    if (visitor().offers(app::ListScores::kAvailable)) {
        addPage(menu, "Today's puzzle, scores and replays...", [this] { return history(); });
    }
    menu.startHere();
    for (const storage::Listing& saved : savedGames_.value_or(std::vector<storage::Listing>{})) {
        addCommand(menu, fmt::format("Continue: {} ({})", saved.summary, dayOf(saved.date)),
                   app::ContinueSaved{saved.id});
    }
    addGames(menu, match::Mode::Solo, [this](const std::string& name) {
        navigator_->run(app::OpenRoom{name, match::Mode::Solo, wantsPrivacy_});
    });
    return menu;
}

Menu Pages::together() {
    Menu menu{"Play together"};
    addPage(menu, "Host a room", [this] { return modes(); });
    addPage(menu, "Open rooms: join or watch", [this] { return openRooms(); });
    addQuestion<app::EnterRoom>(menu, "Join by code", "The room's code");
    addQuestion<app::EnterRoom, true>(menu, "Watch by code", "The room's code");
    addQuestion<app::Resume>(menu, "Resume a seat", "Your token");
    menu.addChoice(
        wantsPrivacy_ ? "My games are: private, open only by code" : "My games are: listed for all",
        [this] { wantsPrivacy_ = !wantsPrivacy_; });
    menu.addText(Line{});
    addPeopleChoices(menu);
    if (auto toText = navigator_->wayToText()) {
        menu.addChoice("Go back to plain text", std::move(toText));
    }
    return menu;
}

Menu Pages::modes() {
    const Room* own = visitor().isHost() ? visitor().room() : nullptr;
    Menu menu{own != nullptr ? "The next game: choose a mode" : "Host a room: choose a mode"};
    for (const match::Mode mode : match::kSharedModes) {
        if (own != nullptr && own->setup().mode == mode) {
            menu.startHere();
        }
        addPage(menu, fmt::format("{:6}  {}", match::nameOf(mode), purposeOf(mode)),
                [this, mode] { return gamesFor(mode); });
    }
    return menu;
}

Menu Pages::gamesFor(match::Mode mode) {
    const bool isSeated = visitor().seat().has_value();
    Menu menu{fmt::format("{}: choose a game for {}", isSeated ? "The next game" : "Host a room",
                          match::nameOf(mode))};
    addGames(menu, mode, [this, mode, isSeated](const std::string& name) {
        navigator_->run(isSeated ? app::Command{app::ChooseGame{name, mode}}
                                 : app::OpenRoom{name, mode, wantsPrivacy_});
    });
    return menu;
}

Menu Pages::openRooms() {
    Menu menu{"Open rooms"};
    menu.markLive();
    const std::vector<const Room*> listed = visitor().app().rooms().listed();
    const std::vector<std::string> rows = listingsOf(listed);
    for (std::size_t i = 0; i < listed.size(); ++i) {
        addPage(menu, rows[i], [this, code = listed[i]->code()] { return roomOptions(code); });
    }
    if (listed.empty()) {
        menu.addText(lineOf("None yet. This list keeps itself up to date."));
    }
    return menu;
}

Menu Pages::roomOptions(const std::string& code) {
    const Room* room = visitor().app().rooms().find(code);
    Menu menu{room != nullptr ? headingOf(*room) : "That room has closed, or its players are away."};
    menu.markLive();
    if (room != nullptr) {
        menu.addText(rosterOf(*room, visitor()));
        menu.addText(Line{});
        if (!room->whyClosed()) {
            addCommand(menu, "Join", app::EnterRoom{code});
        }
        addCommand(menu, "Watch", app::EnterRoom{code, true});
    }
    return menu;
}

Menu Pages::people() {
    Menu menu{"Who is here"};
    menu.markLive();
    for (const Line& line : linesOf(visitor().peopleAround(), visitor())) {
        menu.addText(lineOf(plainText(line)));
    }
    return menu;
}

void Pages::addGames(Menu& menu, match::Mode mode, const std::function<void(const std::string&)>& choose) {
    const game::Catalogue& catalogue = visitor().app().catalogue();
    using enum game::Catalogue::Filter;
    const game::Catalogue::Outline& outline =
        catalogue.outline(std::array{All, Coop, Versus, All}.at(static_cast<std::size_t>(mode)));
    if (outline.rows.empty()) {
        menu.addText(lineOf("There are no such games here."));
    }
    if (mode == match::Mode::Versus && outline.firstArena) {
        menu.startHere(*outline.firstArena);
    }
    const auto rowAt = [&catalogue, &outline, choose](int index) -> Menu::Row {
        const auto [place, isHeading] = outline.rows[static_cast<std::size_t>(index)];
        const game::NamedGame& entry = catalogue.games()[place];
        if (!isHeading) {
            return {lineOf(rowOf(catalogue, place, Naming::LastPart)),
                    [choose, &entry] { choose(entry.name); }};
        }
        const std::string_view group = entry.folder().substr(0, entry.folder().size() - 1);
        return {lineOf(std::string{group.empty() ? "games" : group}, Style::Bold), nullptr};
    };
    menu.setList({static_cast<int>(outline.rows.size()), outline.gameRows, rowAt});
}

Menu Pages::messages() {
    Menu page{"The latest messages"};
    page.addText(navigator_->footer().chat);
    return page;
}

void Pages::addPeopleChoices(Menu& menu) {
    addQuestion<app::Say>(menu, "Say something", "Say");
    if (navigator_->footer().hasLongMessage()) {
        addPage(menu, "Messages", [this] { return messages(); });
    }
    addPage(menu, "Who is here", [this] { return people(); });
    if (visitor().player().account == 0) {
        addQuestion<app::Rename>(menu, "Change my name", "Your name");
    }
    if (!visitor().isInLobby()) {
        addPage(menu, visitor().player().account != 0 ? "My name and devices" : "Claim or log in...",
                [this] { return ownName(); });
    }
    addQuestion<app::Mute>(menu, "Mute someone", "Their name");
    if (const auto& mutes = visitor().player().mutes; mutes && !mutes->isEmpty()) {
        addQuestion<app::Mute, false>(menu, "Unmute someone", "Their name");
    }
}

}  // namespace warren::ui
