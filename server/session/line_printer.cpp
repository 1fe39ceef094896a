#include "server/session/line_printer.hpp"

#include <fmt/core.h>

#include <utility>

#include "server/session/help.hpp"
#include "server/session/room_text.hpp"

namespace warren::session {

LinePrinter::LinePrinter(Session& session, Terminal& terminal)
    : session_{&session},
      terminal_{&terminal},
      frameDue_{session.hub().alarms(), [this] { terminal_->wake(); }} {
    session.attach(*this);
}

void LinePrinter::greet() {
    if (!session_->isAdmitted()) {
        reply(fmt::format("{} " WARREN_VERSION ". This server has a password.\n", kGreetingStart));
        return;
    }
    reply(fmt::format("{} " WARREN_VERSION ". Welcome, {}.\n", kGreetingStart, session_->name()));
    for (const std::string& line : session_->hub().rules().notice) {
        reply(line + '\n');
    }
    reply("Type 'games' to list the games, 'play GAME' to start one, or 'help'.\n");
    reply(terminal_->offersScreen() ? "In telnet, 'screen' gives you menus and colour.\n" : "");
    if (session_->room() != nullptr) {
        entered();
    }
}

void LinePrinter::reply(std::string_view text) {
    if (!closed_ && !text.empty()) {
        atPrompt_ = false;
        terminal_->write(channel(), text);
    }
}

void LinePrinter::noteCommand() {
    notePromptAnswered();
    transcriptOnly_ = false;
}

void LinePrinter::prompt() {
    if (closed_) {
        return;
    }
    if (session_->hasQuit()) {
        terminal_->write(singleRoom_ ? Channel::Tip : Channel::Output, "Goodbye.\n");
    }
    if (session_->hasQuit() || (singleRoom_ && session_->isInLobby())) {
        close(CloseReason::Done, "");
    } else if (!std::exchange(atPrompt_, true)) {
        const std::string_view outside = session_->isAdmitted() ? "warren> " : kPasswordPrompt;
        terminal_->write(Channel::Output, session_->isPlaying() ? "Enter input: " : outside);
    }
}

void LinePrinter::catchUp() {
    if (!frameOwed_ || session_->room() == nullptr || !session_->room()->isUnderWay()) {
        return;
    }
    if (const Time due = lastFrame_ + kBetweenOthersFrames; session_->hub().now() < due) {
        frameDue_.setFor(due);
    } else if (interject()) {
        showFrame();
    }
}

void LinePrinter::close(CloseReason parting, std::string_view reason) {
    if (!std::exchange(closed_, true)) {
        terminal_->close(parting, reason);
    }
}

void LinePrinter::entered() {
    if (session_->replay() != nullptr) {
        reply("Type pause, go, next, back, speed FACTOR, takeover or leave.\n");
        replayMoved({});
        return;
    }
    terminal_->wake();
    const Room& room = *session_->room();
    if (session_->seat() && session_->hub().isOnline()) {
        // Where no echo has ended the prompt's line, a script must still find this at the start of one.
        terminal_->write(singleRoom_ ? Channel::Notice : Channel::Output,
                         fmt::format("{}{}\n", singleRoom_ ? "" : "\n", wayBackOf(*session_)));
    }
    if (room.isUnderWay()) {
        gameStarted();
    } else if (room.mode() != Mode::Solo) {
        showWaitingRoom();
    } else if (const SoloMatch* solo = room.solo()) {
        answered({true, solo->lastWords()});
    }
}

void LinePrinter::gameStarted() {
    transcriptOnly_ = false;
    if (!interject()) {
        return;
    }
    const Room& room = *session_->room();
    const game::Controls& controls = room.game().controls();
    if (session_->seat()) {
        terminal_->write(Channel::Tip, fmt::format("Playing {}. Type one or more keys, then Enter.\n{}{}\n",
                                                   room.title(), plainText(keyLine(controls)),
                                                   controls.binds(kCommandKey) ? "" : "  /help more"));
    } else {
        reply(fmt::format("Watching {}. Type a seat's digit to follow it, or 'leave'.\n", room.title()));
    }
    showFrame();
    transcriptOnly_ = session_->solo() != nullptr;
}

void LinePrinter::answered(const game::Response& response) {
    if (closed_) {
        return;
    }
    atPrompt_ = false;
    if (response.showsFrame) {
        showFrame();
    }
    if (!response.text.empty()) {
        terminal_->write(Channel::Output, response.text);
    }
    if (session_->solo() != nullptr && !session_->room()->epilogue().empty()) {
        reply(session_->room()->epilogue() + '\n');
    }
    terminal_->wake();
}

void LinePrinter::replayMoved(const game::Response& response) {
    if (!interject()) {
        return;
    }
    const Replay& replay = *session_->replay();
    if (response.showsFrame) {
        replay.draw(session_->hub().canvas(), kUnlimitedWidth);
        terminal_->show(session_->hub().canvas(), Footer::Drawn);
    }
    reply(response.text);
    if (replay.isAtEnd() && replay.match().isOver() && replay.record().mode != Mode::Solo) {
        reply(plainText(resultsOf({&replay.match(), replay.record().mode, &replay.record().names})));
    }
    if (!replay.isPlaying()) {
        reply(replay.caption() + '\n');
    }
}

void LinePrinter::worldChanged() {
    frameOwed_ = true;
    if (!frameDue_.isSet()) {
        terminal_->wake();
    }
}

void LinePrinter::gameEnded() {
    // Whoever's key ended it has just had this frame.
    const bool needsFrame = atPrompt_ || frameOwed_ || !session_->seat();
    if (!interject()) {
        return;
    }
    if (needsFrame) {
        showFrame();
    }
    reply(plainText(resultsOf(castOf(*session_->room()))));
    if (session_->room()->mode() != Mode::Solo) {
        showNextStep();
    }
}

void LinePrinter::told(const Remark& remark) {
    if (interject()) {
        reply(remark.text + '\n');
    }
}

void LinePrinter::ousted(std::string_view reason) {
    if (interject()) {
        reply(fmt::format("{}\n", reason));
    }
}

bool LinePrinter::interject() {
    if (terminal_->backlog() > kLargestBacklog) {
        close(CloseReason::Dropped, "You were not reading what the server sent, so it has disconnected you.");
    }
    if (closed_ || (transcriptOnly_ && session_->solo() != nullptr)) {
        return false;
    }
    if (atPrompt_) {
        reply("\n");
    }
    terminal_->wake();
    return true;
}

void LinePrinter::showFrame() {
    Frame& frame = session_->hub().canvas();
    const bool isSolo = session_->solo() != nullptr;
    drawMatch(frame, castOf(*session_->room()), isSolo ? 0 : session_->viewpoint(), kUnlimitedWidth);
    terminal_->show(frame, Footer::Drawn);
    if (!isSolo) {
        frameOwed_ = false;
        lastFrame_ = session_->hub().now();
    }
}

void LinePrinter::showWaitingRoom() {
    const Room& room = *session_->room();
    reply(fmt::format("{}\n{}\n", headingOf(room), purposeOf(room.mode())));
    if (session_->hub().isOnline()) {
        reply(plainText(invitationTo(room, session_->origin())));
    }
    reply(plainText(rosterOf(room)));
    if (room.hasRun()) {
        reply(plainText(resultsOf(castOf(room))));
    }
    showNextStep();
}

void LinePrinter::showNextStep() {
    const Room& room = *session_->room();
    if (session_->seat() != room.host()) {
        reply(fmt::format("Waiting for {} to start {}. You can 'say' something, or 'leave'.\n",
                          room.occupant(room.host())->name, room.hasRun() ? "a rematch" : "the game"));
    } else if (room.hasRun()) {
        reply("Type 'start' for a rematch, or 'leave'.\n");
    } else {
        reply("Type 'start' when everyone is in. 'bot easy' or 'bot hard' seats a computer player.\n");
    }
}

}  // namespace warren::session
