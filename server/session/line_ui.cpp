#include "server/session/line_ui.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/session/commands/commands.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

bool isLetter(Key key) {
    return (key >= keyOf('a') && key <= keyOf('z')) || (key >= keyOf('A') && key <= keyOf('Z'));
}

}  // namespace

void LineUi::start(std::string_view opening, bool staysAfterwards) {
    if (opening.empty()) {
        printer_.greet();
    } else {
        printer_.setSingleRoom(!staysAfterwards);
        try {
            printer_.reply(runCommand(*session_, opening));
        } catch (const StoreError& error) {
            printer_.close(CloseReason::Stopping, error.what());
        } catch (const Refusal& refusal) {
            printer_.close(CloseReason::Refused, refusal.what());
        }
    }
    settle();
}

void LineUi::press(Key key) {
    settle();
    if (printer_.isClosed()) {
        return;
    }
    // A line that was begun as a command stays one, even if a game starts meanwhile.
    if (session_->isPlaying() && typing_ != Typing::Command) {
        pressInGame(key);
    } else if (key == Key::Enter && !session_->isAdmitted()) {
        submitPassword();
    } else if (key == Key::Enter) {
        submitLine();
    } else {
        line_.press(key);
        typing_ = typing_ == Typing::Keys ? Typing::Keys : Typing::Command;
    }
    settle();
}

void LineUi::endInput() {
    if (typing_ == Typing::Slash || !line_.text().empty()) {
        press(Key::Enter);
    }
    inputEnded_ = true;
    settle();
}

void LineUi::refresh() {
    printer_.catchUp();
    settle();
}

void LineUi::cancelLine() {
    line_.clear();
    typing_ = Typing::Nothing;
}

void LineUi::remindOfPrompt() {
    if (!session_->isAdmitted()) {
        printer_.close(CloseReason::Done, "Goodbye.");
    } else if (!session_->isPlaying()) {
        printer_.reply("\nType 'quit' to leave.\n");
        settle();
    }
}

void LineUi::pressInGame(Key key) {
    const game::Controls& controls = session_->room()->game().controls();
    if (typing_ == Typing::Nothing && key == kCommandKey && !controls.binds(kCommandKey)) {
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
    line_.clear();
    if (slashWasKey) {
        act(game::Action::Unknown);
    }
    if (key != Key::Enter && key != Key::Space && session_->isPlaying()) {
        act(controls.actionOf(key));
    }
}

void LineUi::act(game::Action action) {
    const bool givesUpSeat = action == game::Action::Quit && session_->solo() == nullptr;
    printer_.notePromptAnswered();
    session_->act(action, Keyboard::Line);
    if (givesUpSeat) {
        printer_.reply("You have left the room.\n");
    }
}

// One try for each connection, since whatever was sent after a wrong one would count as more guesses.
void LineUi::submitPassword() {
    const LineEditor typed = std::exchange(line_, {});
    const std::string_view line = trim(typed.text());
    typing_ = Typing::Nothing;
    printer_.noteCommand();
    try {
        if (line == fmt::format("protocol {}", kProtocolVersion)) {
            throw Refusal{"A password is needed."};  // A client that did not know: no guess.
        }
        if (!line.empty()) {
            session_->offerPassword(line);
            printer_.greet();
        }
    } catch (const Refusal& refusal) {
        printer_.close(CloseReason::Refused, refusal.what());
    }
}

void LineUi::submitLine() {
    const LineEditor typed = std::exchange(line_, {});
    std::string_view line = trim(typed.text());
    line.remove_prefix(line.starts_with('/') ? 1 : 0);
    std::string_view arguments = line;
    const std::string_view word = takeWord(arguments);
    // What is left of a line of keys after their game has ended.
    const bool leftovers = std::exchange(typing_, Typing::Nothing) == Typing::Keys;
    if (terminal_->switchesDialect(line)) {
        printer_.fallSilent();
        return;
    }
    if (leftovers && !isCommand(word)) {
        return;
    }
    printer_.noteCommand();
    const bool isWatching = !session_->isInLobby() && !session_->seat();
    if (typed.overflowed()) {
        printer_.reply(
            fmt::format("That line is too long: the limit is {} bytes.\n", LineEditor::kLongestLine));
    } else if (line == "?") {
        run("help");
    } else if (isWatching && line.size() == 1 && parseNumber<int>(line)) {
        run(fmt::format("follow {}", line));
    } else if (line.size() > 1 || (session_->isPlaying() && !line.empty())) {
        run(line);
    }
}

void LineUi::run(std::string_view line) {
    try {
        printer_.reply(runCommand(*session_, line));
    } catch (const Refusal& refusal) {
        printer_.reply(std::string{refusal.what()} + '\n');
    }
}

void LineUi::settle() {
    if (printer_.isClosed() || isBusy()) {
        return;
    }
    if (inputEnded_ && atEnd_ == AtEnd::Quit && session_->seat()) {
        printer_.prompt();
        printer_.setSingleRoom(true);
        act(game::Action::Quit);
    }
    if (session_->solo() != nullptr && !session_->isPlaying()) {
        session_->leave();
    }
    // Someone who came only to watch needs no input.
    const bool watchesOn =
        (atEnd_ == AtEnd::Quit && printer_.isSingleRoom() && session_->room() != nullptr) ||
        (session_->replay() != nullptr && session_->replay()->isPlaying());
    printer_.prompt();
    if (inputEnded_ && !watchesOn) {
        printer_.close(CloseReason::Done, "");
    }
}

}  // namespace warren::session
