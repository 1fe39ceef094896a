#include "server/session/line_ui.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/session/commands.hpp"
#include "server/session/help.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

constexpr Key kSlash = keyOf('/');

bool isLetter(Key key) {
    return (key >= keyOf('a') && key <= keyOf('z')) || (key >= keyOf('A') && key <= keyOf('Z'));
}

}  // namespace

void LineUi::start(std::string_view opening) {
    singleGame_ = !opening.empty();
    if (!singleGame_) {
        terminal_->write(Channel::Output,
                         fmt::format("{} " WARREN_VERSION ". Welcome, {}.\n"
                                     "Type 'games' to list the games, 'play GAME' to start one, or 'help'.\n",
                                     kGreetingStart, session_->name()));
    } else {
        try {
            runCommand(*session_, opening);
        } catch (const Refusal& refusal) {
            close(Parting::Refused, refusal.what());
            return;
        }
        showOpeningFrame();
    }
    prompt();
}

void LineUi::press(Key key) {
    if (closed_) {
        return;
    }
    if (session_->room() != nullptr && typing_ != Typing::Command) {
        pressInGame(key);
    } else if (key == Key::Enter) {
        submitLine();
    } else {
        line_.press(key);
    }
}

void LineUi::endInput() {
    if (typing_ == Typing::Slash || !line_.text().empty()) {
        press(Key::Enter);
    }
    if (!closed_ && atEnd_ == AtEnd::Quit && session_->room() != nullptr) {
        singleGame_ = true;
        act(game::Action::Quit);
    }
    close(Parting::Done, "");
}

void LineUi::cancelLine() {
    line_.clear();
    typing_ = Typing::Nothing;
}

void LineUi::remindOfPrompt() {
    if (session_->room() == nullptr) {
        terminal_->write(Channel::Output, "\nType 'quit' to leave.\n");
        prompt();
    }
}

void LineUi::pressInGame(Key key) {
    const game::Controls& controls = session_->room()->game().controls();
    if (typing_ == Typing::Nothing && key == kSlash && !controls.binds(kSlash)) {
        typing_ = Typing::Slash;
        return;
    }
    if (typing_ == Typing::Slash && isLetter(key)) {
        typing_ = Typing::Command;
        line_.press(key);
        return;
    }
    const bool slashWasKey = typing_ == Typing::Slash;
    typing_ = key == Key::Enter ? Typing::Nothing : Typing::Keys;
    if (slashWasKey) {
        act(game::Action::Unknown);
    }
    if (key != Key::Enter && key != Key::Space) {
        act(controls.actionOf(key));
    }
}

void LineUi::act(game::Action action) {
    const game::Response response = session_->room()->act(action);
    if (response.showsFrame) {
        showFrame();
    }
    if (!response.text.empty()) {
        terminal_->write(Channel::Output, response.text);
    }
    if (session_->room()->isOver()) {
        session_->leave();
        typing_ = Typing::Leftovers;
    }
    prompt();
}

void LineUi::submitLine() {
    const LineEditor typed = std::exchange(line_, {});
    const std::string_view line = trim(typed.text());
    std::string_view arguments = line;
    const std::string_view word = takeWord(arguments);
    const bool leftovers = std::exchange(typing_, Typing::Nothing) == Typing::Leftovers;
    const bool inLobby = session_->room() == nullptr;
    if (inLobby && terminal_->switchesDialect(line)) {
        closed_ = true;
        return;
    }
    if (leftovers && !isCommand(word)) {
        return;
    }
    if (typed.overflowed()) {
        terminal_->write(
            inLobby ? Channel::Output : Channel::Notice,
            fmt::format("That line is too long: the limit is {} bytes.\n", LineEditor::kLongestLine));
    } else if (line == "?") {
        run("help");
    } else if (line.size() > 1 || !inLobby) {
        run(line.substr(line.starts_with('/') ? 1 : 0));
    }
    prompt();
}

void LineUi::run(std::string_view line) {
    const bool wasInLobby = session_->room() == nullptr;
    const Channel channel = wasInLobby ? Channel::Output : Channel::Notice;
    try {
        terminal_->write(channel, runCommand(*session_, line));
    } catch (const Refusal& refusal) {
        terminal_->write(channel, std::string{refusal.what()} + '\n');
    }
    if (wasInLobby) {
        showOpeningFrame();
    }
}

void LineUi::showFrame() {
    Frame& frame = session_->hub().canvas();
    frame.body.clear();
    frame.footer.clear();
    session_->room()->world().draw(frame);
    terminal_->show(frame);
}

void LineUi::showOpeningFrame() {
    const Room* room = session_->room();
    if (room == nullptr) {
        return;
    }
    const game::Controls& controls = room->game().controls();
    terminal_->write(Channel::Tip,
                     fmt::format("Playing {}. Type one or more keys, then Enter.\n{}{}\n", room->title(),
                                 plainText(keyLine(controls)), controls.binds(kSlash) ? "" : "  /help more"));
    showFrame();
}

void LineUi::prompt() {
    if (session_->hasQuit()) {
        terminal_->write(singleGame_ ? Channel::Tip : Channel::Output, "Goodbye.\n");
        close(Parting::Done, "");
    } else if (session_->room() != nullptr) {
        terminal_->write(Channel::Output, "Enter input: ");
    } else if (singleGame_) {
        close(Parting::Done, "");
    } else {
        terminal_->write(Channel::Output, "warren> ");
    }
}

void LineUi::close(Parting parting, std::string_view reason) {
    if (!std::exchange(closed_, true)) {
        terminal_->close(parting, reason);
    }
}

}  // namespace warren::session
