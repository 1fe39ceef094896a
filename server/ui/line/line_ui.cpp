#include "server/ui/line/line_ui.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/ui/parser.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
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
        printer_.noteOpening();
        run(opening);
    }
    settle();
}

bool LineUi::isBusy() const {
    return visitor_->awaitsStore() || visitor_->awaitsSolver() || visitor_->hasQueuedKey();
}

void LineUi::press(Key key) {
    if (printer_.isClosed()) {
        return;
    }
    // A line that was begun as a command stays one, even if a game starts meanwhile.
    if (visitor_->isPlaying() && typing_ != Typing::Command) {
        pressInGame(key);
    } else if (key == Key::Enter && !visitor_->isAdmitted()) {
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
    if (!visitor_->isAdmitted()) {
        printer_.close(CloseReason::Done, kGoodbye);
    } else if (!visitor_->isPlaying()) {
        printer_.print("\nType 'quit' to leave.\n");
        settle();
    }
}

void LineUi::pressInGame(Key key) {
    const game::Controls& controls = visitor_->room()->game().controls();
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
    if (key != Key::Enter && key != Key::Space && visitor_->isPlaying()) {
        act(controls.actionOf(key));
    }
}

void LineUi::act(game::Action action) {
    const bool givesUpSeat = action == game::Action::Quit && visitor_->solo() == nullptr;
    printer_.notePromptAnswered();
    visitor_->act(action, match::Keyboard::Line);
    if (givesUpSeat) {
        printer_.print("You have left the room.\n");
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
            // A client that did not know. It does not count as a guess.
            printer_.close(CloseReason::Refused, "A password is needed.");
        } else if (!line.empty()) {
            visitor_->offerPassword(line);
            printer_.greet();
        }
    } catch (const Refusal& refusal) {
        printer_.close(CloseReason::Refused, describe(refusal));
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
    const bool isWatching = !visitor_->isInLobby() && !visitor_->seat();
    if (typed.overflowed()) {
        printer_.print(
            fmt::format("That line is too long: the limit is {} bytes.\n", LineEditor::kLongestLine));
    } else if (line == "?") {
        run("help");
    } else if (isWatching && line.size() == 1 && parseNumber<int>(line)) {
        run(fmt::format("follow {}", line));
    } else if (line.size() > 1 || (visitor_->isPlaying() && !line.empty())) {
        run(line);
    }
}

void LineUi::run(std::string_view line) {
    try {
        if (const std::optional<app::Command> command = parseCommand(line, *visitor_)) {
            visitor_->run(*command);
        } else {
            printer_.print(helpFor(*visitor_));
        }
    } catch (const ParseError& error) {
        printer_.refuse(error.what());
    }
}

void LineUi::leaveFinishedSolo() {
    if (visitor_->solo() != nullptr && !visitor_->isPlaying()) {
        visitor_->run(app::Leave{});
    }
}

void LineUi::settle() {
    if (printer_.isClosed() || isBusy()) {
        return;
    }
    leaveFinishedSolo();
    if (inputEnded_ && atEnd_ == AtEnd::Quit && visitor_->seat()) {
        printer_.prompt();
        printer_.setSingleRoom(true);
        act(game::Action::Quit);
        leaveFinishedSolo();
    }
    // Someone who came only to watch needs no input.
    const bool watchesOn =
        (atEnd_ == AtEnd::Quit && printer_.isSingleRoom() && visitor_->room() != nullptr) ||
        (visitor_->replay() != nullptr && visitor_->replay()->isPlaying());
    printer_.prompt();
    if (inputEnded_ && !watchesOn) {
        printer_.close(CloseReason::Done, "");
    }
}

}  // namespace warren::ui
