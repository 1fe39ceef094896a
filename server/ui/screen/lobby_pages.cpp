#include <fmt/core.h>

#include <array>

#include "common/layout.hpp"
#include "server/match/start_match.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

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
    const auto commandFor = [this, mode, isSeated](const std::string& name) {
        return isSeated ? app::Command{app::ChooseGame{name, mode}}
                        : app::OpenRoom{name, mode, wantsPrivacy_};
    };
    if (visitor().app().has(app::Needs::Publishing)) {
        menu.addChoice("One made by a player, by its name", [this, commandFor] {
            navigator_->ask("Its name, such as by/ann/maze", commandFor, "");
        });
        menu.startHere();
    }
    addGames(menu, mode, [this, commandFor](const std::string& name) { navigator_->run(commandFor(name)); });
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
    setGames(menu, mode, [&catalogue = visitor().app().catalogue(), choose](std::size_t place) -> Menu::Row {
        return {lineOf(rowOf(catalogue, place, Naming::LastPart)),
                [choose, &entry = catalogue.games()[place]] { choose(entry.name); }};
    });
}

void Pages::setGames(Menu& menu, match::Mode mode, const std::function<Menu::Row(std::size_t)>& rowOfGame) {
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
    const auto rowAt = [&catalogue, &outline, rowOfGame](int index) -> Menu::Row {
        const auto [place, isHeading] = outline.rows[static_cast<std::size_t>(index)];
        const game::NamedGame& entry = catalogue.games()[place];
        if (!isHeading) {
            return rowOfGame(place);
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
