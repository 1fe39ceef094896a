#include "server/session/screen_ui.hpp"

#include <utility>

#include "common/text.hpp"
#include "server/session/commands.hpp"
#include "server/session/help.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

using namespace std::chrono_literals;

constexpr Key kHelpKey = keyOf('?');
// Keyboards wait about half a second before they repeat a held key.
constexpr auto kRepeatGap = 700ms;

Style styleOf(game::Outcome outcome) {
    switch (outcome) {
        case game::Outcome::Won: return Style::Green | Style::Bold;
        case game::Outcome::Quit: return Style::Bold;
        default: return Style::Red | Style::Bold;
    }
}

Line oneLine(std::string_view text, Style style) {
    const std::vector<std::string_view> lines = split(text, '\n');
    return lines.empty() ? Line{} : lineOf(join({lines.begin(), lines.end()}, " "), style);
}

}  // namespace

void ScreenUi::start(std::string_view opening) {
    if (opening.empty()) {
        lobby_ = gamesMenu();
        return;
    }
    try {
        runCommand(*session_, opening);
    } catch (const Refusal& refusal) {
        changed_ = false;
        terminal_->close(Parting::Refused, refusal.what());
    }
}

void ScreenUi::press(Key key) {
    changed_ = true;
    if (!overlays_.empty()) {
        pressInMenu(overlays_.back(), key);
    } else if (const Room* room = session_->room(); room != nullptr && room->isOver()) {
        pressAtEnding(key);
    } else if (room != nullptr) {
        pressInGame(key);
    } else if (lobby_) {
        pressInMenu(*lobby_, key);
    }
    lastKeyTime_ = session_->hub().now();
    if (session_->hasQuit() || (session_->room() == nullptr && !lobby_)) {
        changed_ = false;
        terminal_->close(Parting::Done, "");
    }
}

void ScreenUi::endInput() {
    refresh();
    terminal_->close(Parting::Done, "");
}

void ScreenUi::refresh() {
    if (!std::exchange(changed_, false)) {
        return;
    }
    Frame& frame = session_->hub().canvas();
    if (!overlays_.empty()) {
        overlays_.back().draw(frame, message_);
    } else if (session_->room() != nullptr) {
        drawGame(frame);
    } else if (lobby_) {
        lobby_->draw(frame, message_);
    } else {
        terminal_->close(Parting::Done, "");
        return;
    }
    terminal_->show(frame);
}

void ScreenUi::pressInMenu(Menu& menu, Key key) {
    message_.clear();
    if (key != Key::Escape && key != keyOf('q')) {
        if (const Menu::Choice choice = menu.press(key)) {
            choice();
        }
    } else if (overlays_.empty()) {
        run("quit");
    } else {
        overlays_.pop_back();
    }
}

void ScreenUi::pressInGame(Key key) {
    Room& room = *session_->room();
    const game::Action action = room.game().controls().fullScreenActionOf(key);
    message_.clear();
    if (key == Key::Escape) {
        overlays_.push_back(pauseMenu());
    } else if (key == kHelpKey && action == game::Action::Unknown) {
        overlays_.push_back(helpPage());
    } else if (key != Key::Enter && key != Key::Space) {
        const game::Response response = room.act(action);
        message_ = oneLine(response.text, styleOf(room.world().outcome()));
    }
}

void ScreenUi::pressAtEnding(Key key) {
    // Someone who was moving fast, or holding a key down, must not sweep the ending away.
    const game::Action action = session_->room()->game().controls().fullScreenActionOf(key);
    const bool stillMoving = action != game::Action::Unknown && action != game::Action::Quit &&
                             session_->hub().now() - lastKeyTime_ < kRepeatGap;
    if (!stillMoving) {
        run("leave");
    }
}

void ScreenUi::run(std::string_view command) {
    overlays_.clear();
    try {
        message_ = oneLine(runCommand(*session_, command), Style::Plain);
    } catch (const Refusal& refusal) {
        message_ = lineOf(refusal.what(), Style::Red | Style::Bold);
    }
}

void ScreenUi::drawGame(Frame& frame) const {
    const Room& room = *session_->room();
    room.world().draw(frame);
    frame.body.clear();
    if (room.isOver()) {
        frame.footer = {message_, lineOf("Press any key.")};
        return;
    }
    Line about = lineOf(room.title(), Style::Cyan);
    if (const std::string note = room.world().note(); !note.empty() && note != room.title()) {
        about.push_back({"  " + note});
    }
    Line keys = keyLine(room.game().controls());
    if (!room.game().controls().binds(kHelpKey)) {
        addKeyHint(keys, "?", "help");
    }
    addKeyHint(keys, "Esc", "menu");
    frame.footer = {message_.empty() ? about : message_, keys};
}

Menu ScreenUi::gamesMenu() {
    const game::Catalogue& catalogue = session_->hub().catalogue();
    Menu menu{"Warren: choose a game", "quit"};
    auto entry = catalogue.games().begin();
    for (std::string& row : catalogue.table()) {
        menu.addChoice(std::move(row), [this, name = entry++->name] { run("play " + name); });
    }
    if (catalogue.games().empty()) {
        menu.addText(lineOf("This server has no games."));
    }
    return menu;
}

Menu ScreenUi::pauseMenu() {
    Menu menu{"Paused: " + session_->room()->title(), "resume"};
    menu.addChoice("Resume", [this] { overlays_.clear(); });
    menu.addChoice("Help", [this] { overlays_.push_back(helpPage()); });
    if (lobby_) {
        menu.addChoice("Leave this game", [this] { run("leave"); });
    }
    menu.addChoice("Quit Warren", [this] { run("quit"); });
    return menu;
}

Menu ScreenUi::helpPage() const {
    Menu page{"How to play " + session_->room()->game().description().kind, "back"};
    for (Line& line : helpFor(session_->room()->game())) {
        page.addText(std::move(line));
    }
    page.addText(lineOf("The arrow keys work too."));
    return page;
}

}  // namespace warren::session
