#include "server/ui/line/line_ui.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/ui/parser.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

bool isLetter(Key key) {
    return (key >= keyOf('a') && key <= keyOf('z')) || (key >= keyOf('A') && key <= keyOf('Z'));
}

// Such as "GET /index.html HTTP/1.1", whose end may have been too far to keep.
bool isHttpRequest(const LineEditor& typed) {
    std::string_view rest = typed.text();
    const std::string_view method = takeWord(rest);
    const std::string_view target = takeWord(rest);
    return method == uppered(method) && !method.starts_with('/') && !isCommand(method) &&
           (typed.overflowed() ? !target.empty() : trim(rest).starts_with("HTTP/"));
}

}  // namespace

LineUi::LineUi(app::Visitor& visitor, Terminal& terminal, AtEnd atEnd)
    : visitor_{&visitor},
      terminal_{&terminal},
      printer_{visitor, terminal},
      atEnd_{atEnd},
      chatWait_{visitor.alarms(), [this] { terminal_->wake(); }} {}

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
    return awaitsAnswer() || hasKeysDue();
}

bool LineUi::awaitsAnswer() const {
    return visitor_->awaitsAnswer() || printer_.isSendingReply();
}

void LineUi::press(Key key) {
    if (printer_.isClosed()) {
        return;
    }
    if (pressTowardsChat(key)) {
        return;
    }
    // A line that was begun as a command stays one, even if a game starts meanwhile.
    if (visitor_->isPlaying() && typing_ != Typing::Command) {
        pressInGame(key);
    } else if (key == Key::Enter) {
        submit();
    } else {
        line_.press(key);
        typing_ = typing_ == Typing::Keys ? Typing::Keys : Typing::Command;
    }
    settle();
}

void LineUi::endInput() {
    if (typing_ == Typing::Slash || typing_ == Typing::MaybeChat || !line_.text().empty()) {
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
    chatWait_.cancel();
    heldKeys_.clear();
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

// Keys whose wait has run out are played, and still count towards the word. So however slowly `say ` comes,
// what follows it is never taken for keys.
bool LineUi::pressTowardsChat(Key key) {
    constexpr std::string_view kLower = "say ";
    constexpr std::string_view kUpper = "SAY ";
    const bool mayStart = typing_ == Typing::Nothing && visitor_->isPlaying() && visitor_->solo() == nullptr;
    if (typing_ != Typing::MaybeChat && !mayStart) {
        return false;
    }
    if (mayStart && key == Key::Space) {
        return true;  // So that a line is still at its start after a stray space, for `/` too.
    }
    chatWait_.cancel();
    const std::size_t matched = line_.text().size();
    key = matched == kLower.size() - 1 && (key == keyOf(':') || key == keyOf(',')) ? Key::Space : key;
    if (key != keyOf(kLower.at(matched)) && key != keyOf(kUpper.at(matched))) {
        typing_ = mayStart ? Typing::Nothing : Typing::Keys;
        line_.clear();
        return false;
    }
    line_.press(key);
    if (key == Key::Space) {
        typing_ = Typing::Command;
        heldKeys_.clear();
    } else {
        typing_ = Typing::MaybeChat;
        heldKeys_.push_back(key);
        chatWait_.setFor(visitor_->alarms().now() + kWaitForChat);
    }
    return true;
}

// One at a time, as they would have been on arrival.
void LineUi::playDueKeys() {
    while (hasKeysDue() && !awaitsAnswer()) {
        const Key key = heldKeys_.front();
        heldKeys_.erase(heldKeys_.begin());
        if (visitor_->isPlaying()) {
            printer_.prompt();
            act(visitor_->room()->game().controls().actionOf(key));
        }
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
    if (key == Key::Enter || key == Key::Space || !visitor_->isPlaying()) {
        return;
    }
    if (heldKeys_.empty()) {
        act(controls.actionOf(key));
    } else {
        heldKeys_.push_back(key);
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

void LineUi::submit() {
    // Any web page can make a browser send a request here, with commands in its body.
    if (std::exchange(isFirstLine_, false) && isHttpRequest(line_)) {
        const std::string page = pageUrlOf(visitor_->origin());
        printer_.close(CloseReason::Refused,
                       page.empty() ? std::string{kNotWebServer} : fmt::format(kNotWebPort, page));
    } else if (visitor_->isAdmitted()) {
        submitLine();
    } else {
        submitPassword();
    }
}

// One try for each connection, since whatever was sent after a wrong one would count as more guesses.
void LineUi::submitPassword() {
    const LineEditor typed = std::exchange(line_, {});
    const std::string_view line = trim(typed.text());
    typing_ = Typing::Nothing;
    printer_.noteCommand();
    terminal_->endSecret();
    try {
        if (line == fmt::format("protocol {}", kProtocolVersion)) {
            // A client that did not know. It does not count as a guess.
            printer_.close(CloseReason::Refused, "A password is needed.");
        } else if (typed.isMalformed()) {
            printer_.close(CloseReason::Refused, kNotUtf8);
        } else if (!line.empty()) {
            visitor_->offerPassword(line);
            terminal_->handsOver() ? printer_.fallSilent() : printer_.greet();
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
    if ((leftovers && !isCommand(word)) || terminal_->takesLine(line)) {
        return;
    }
    printer_.noteCommand();
    const bool isWatching = !visitor_->isInLobby() && !visitor_->seat();
    if (typed.overflowed()) {
        printer_.print(
            fmt::format("That line is too long: the limit is {} bytes.\n", LineEditor::kLongestLine));
    } else if (typed.isMalformed()) {
        printer_.print(fmt::format("{}\n", kNotUtf8));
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
        const std::optional<app::Command> command = parseCommand(line, *visitor_);
        printer_.print(noticeAbout(line));
        if (command) {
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
    if (printer_.isClosed()) {
        return;
    }
    playDueKeys();
    if (isBusy()) {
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
