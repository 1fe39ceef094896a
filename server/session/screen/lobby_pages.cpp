#include <fmt/core.h>

#include <utility>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/session/commands/commands.hpp"
#include "server/session/room_text.hpp"
#include "server/session/screen/pages.hpp"

namespace warren::session {
namespace {

constexpr std::size_t kMostRoomsOnPage = 100;
constexpr std::size_t kMostNoticeRows = 10;

std::vector<Line> rowsOfNotice(const std::vector<std::string>& notice) {
    std::vector<Line> rows;
    for (const std::string& line : notice) {
        const std::vector<Line> more = line.empty() ? std::vector<Line>(1) : wrapped(line, Style::Yellow);
        rows.insert(rows.end(), more.begin(), more.end());
    }
    rows.resize(std::min(rows.size(), kMostNoticeRows));
    return rows;
}

}  // namespace

Menu Pages::home() {
    const bool online = session_->hub().isOnline();
    Menu menu{online ? fmt::format("Warren: choose a game, {}", session_->name()) : "Warren: choose a game"};
    menu.pin(rowsOfNotice(session_->hub().rules().notice));
    if (online) {
        addPage(menu, "Play together: host, join, watch, chat...", [this] { return together(); });
    } else {
        addPage(menu, "Play with computer players...", [this] { return modes(); });
    }
    if (session_->hub().archive() != nullptr) {
        addPage(menu, "Today's puzzle, scores and replays...", [this] { return history(); });
    }
    menu.startHere();
    addContinueChoices(menu);
    addGames(menu, Mode::Solo, [this](const std::string& name) { enterGame(name, Mode::Solo); });
    return menu;
}

Menu Pages::together() {
    Menu menu{"Play together"};
    addPage(menu, "Host a room", [this] { return modes(); });
    addPage(menu, "Open rooms: join or watch", [this] { return rooms(); });
    addQuestion(menu, "Join by code", "The room's code", "join");
    addQuestion(menu, "Watch by code", "The room's code", "watch");
    addQuestion(menu, "Resume a seat", "Your token", "resume");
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
    Menu menu{"Host a room: choose a mode"};
    for (const Mode mode : kSharedModes) {
        addPage(menu, fmt::format("{:6}  {}", nameOf(mode), purposeOf(mode)),
                [this, mode] { return gamesToHost(mode); });
    }
    return menu;
}

Menu Pages::gamesToHost(Mode mode) {
    Menu menu{fmt::format("Host a room: choose a game for {}", nameOf(mode))};
    addGames(menu, mode, [this, mode](const std::string& name) { enterGame(name, mode); });
    return menu;
}

Menu Pages::rooms() {
    Menu menu{"Open rooms"};
    menu.markLive();
    const std::vector<const Room*> listed = session_->hub().rooms().listed(kMostRoomsOnPage);
    for (const Room* room : listed) {
        addPage(menu, listingOf(*room), [this, code = room->code()] { return roomOptions(code); });
    }
    if (listed.empty()) {
        menu.addText(lineOf("None yet. This list keeps itself up to date."));
    }
    return menu;
}

Menu Pages::roomOptions(const std::string& code) {
    const std::shared_ptr<Room> room = session_->hub().rooms().withCode(code);
    if (!room) {
        return Menu{"That room has closed."};
    }
    Menu menu{headingOf(*room)};
    menu.markLive();
    menu.addText(rosterOf(*room));
    menu.addText(Line{});
    if (!room->whyClosed()) {
        addCommand(menu, "Join", "join " + code);
    }
    addCommand(menu, "Watch", "watch " + code);
    return menu;
}

Menu Pages::people() {
    Menu menu{"Who is here"};
    menu.markLive();
    const std::string answer = runCommand(*session_, "who");
    for (const std::string_view line : split(answer, '\n')) {
        menu.addText(lineOf(std::string{line}));
    }
    return menu;
}

void Pages::enterGame(const std::string& gameName, Mode mode) {
    const std::string command =
        mode == Mode::Solo ? "play " + gameName : fmt::format("host {} {}", gameName, nameOf(mode));
    navigator_->run(wantsPrivacy_ ? command + " private" : command);
}

void Pages::addGames(Menu& menu, Mode mode, const std::function<void(const std::string&)>& choose) {
    const game::Catalogue& catalogue = session_->hub().catalogue();
    std::optional<std::string_view> folder;
    auto next = catalogue.games().begin();
    for (std::string& row : catalogue.table(game::Catalogue::Naming::LastPart)) {
        const game::NamedGame& entry = *next++;
        if (!canBePlayedAs(*entry.game, mode)) {
            continue;
        }
        if (std::exchange(folder, entry.folder()) != entry.folder()) {
            const std::string_view group = entry.folder().substr(0, entry.folder().size() - 1);
            menu.addText(lineOf(std::string{group.empty() ? "games" : group}, Style::Bold));
            if (mode == Mode::Versus && group == "arenas") {
                menu.startHere();
            }
        }
        menu.addChoice(std::move(row), [choose, &entry] { choose(entry.name); });
    }
    if (!folder) {
        menu.addText(lineOf("There are no such games here."));
    }
}

void Pages::addPeopleChoices(Menu& menu) {
    addQuestion(menu, "Say something", "Say", "say");
    addPage(menu, "Who is here", [this] { return people(); });
    addQuestion(menu, "Change my name", "Your name", "name");
    addQuestion(menu, "Mute someone", "Their name", "mute");
    if (!session_->muted().empty()) {
        addQuestion(menu, "Unmute someone", "Their name", "unmute");
    }
}

void Pages::addCommand(Menu& menu, std::string label, std::string command) {
    menu.addChoice(std::move(label), [this, command = std::move(command)] { navigator_->run(command); });
}

void Pages::addQuestion(Menu& menu, std::string label, std::string question, std::string commandStart) {
    menu.addChoice(std::move(label), [this, question = std::move(question), start = std::move(commandStart)] {
        navigator_->ask(question, start);
    });
}

void Pages::addPage(Menu& menu, std::string label, Page page) {
    menu.addChoice(std::move(label), [this, page = std::move(page)] { navigator_->open(page); });
}

}  // namespace warren::session
