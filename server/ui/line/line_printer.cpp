#include "server/ui/line/line_printer.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/layout.hpp"

namespace warren::ui {

namespace {

template <typename Entry>
void keepLatest(std::forward_list<Entry>& list, Entry entry, std::ptrdiff_t most) {
    const std::ptrdiff_t size = std::ranges::distance(list);
    list.insert_after(std::next(list.before_begin(), size), std::move(entry));
    if (size == most) {
        list.pop_front();
    }
}

}  // namespace

LinePrinter::LinePrinter(app::Visitor& visitor, Terminal& terminal)
    : visitor_{&visitor}, terminal_{&terminal}, frameDue_{visitor.alarms(), [this] { terminal_->wake(); }} {
    visitor.attach(this);
}

void LinePrinter::greet() {
    if (!visitor_->isAdmitted()) {
        print(fmt::format("{} " WARREN_VERSION ". This server has a password.\n", kGreetingStart));
        return;
    }
    print(fmt::format("{} " WARREN_VERSION ". Welcome, {}.\n", kGreetingStart, visitor_->player().name));
    for (const std::string& line : visitor_->app().policy().notice) {
        print(line + '\n');
    }
    print("Type 'games' to list the games, 'play GAME' to start one, or 'help'.\n");
    print(terminal_->offersScreen() ? "In telnet, 'screen' gives you menus and colour.\n" : "");
    if (visitor_->room() != nullptr) {
        entered();
    }
}

void LinePrinter::print(std::string_view text) {
    if (!closed_ && !text.empty()) {
        atPrompt_ = false;
        terminal_->write(visitor_->solo() != nullptr ? Channel::Notice : Channel::Output, text);
    }
}

void LinePrinter::refuse(std::string_view why, CloseReason ifOpening) {
    if (isOpening_) {
        close(ifOpening, why);
    } else {
        print(fmt::format("{}\n", why));
    }
}

void LinePrinter::noteCommand() {
    notePromptAnswered();
    transcriptOnly_ = false;
    isOpening_ = false;
}

void LinePrinter::prompt() {
    if (closed_) {
        return;
    }
    if (!untold_.empty() && (!transcriptOnly_ || visitor_->solo() == nullptr)) {
        for (const std::string& line : std::exchange(untold_, {})) {
            print(line);
        }
    }
    if (visitor_->hasQuit()) {
        terminal_->write(singleRoom_ ? Channel::Tip : Channel::Output, fmt::format("{}\n", kGoodbye));
    }
    if (visitor_->hasQuit() || (singleRoom_ && visitor_->isInLobby())) {
        close(CloseReason::Done, "");
    } else if (!std::exchange(atPrompt_, true)) {
        const std::string_view outside = visitor_->isAdmitted() ? kLobbyPrompt : kPasswordPrompt;
        terminal_->prompt(visitor_->isPlaying() ? kKeyPrompt : outside, !visitor_->isAdmitted());
    }
}

void LinePrinter::catchUp() {
    printNextParts();
    if (!framePending_ || nextPart_ || visitor_->room() == nullptr || !visitor_->room()->isUnderWay()) {
        return;
    }
    if (const Time due = lastFrame_ + kBetweenOthersFrames; visitor_->alarms().now() < due) {
        frameDue_.setFor(due);
    } else if (interject()) {
        showFrame();
    }
}

void LinePrinter::close(CloseReason reason, std::string_view message) {
    if (!std::exchange(closed_, true)) {
        terminal_->close(reason, message);
    }
}

bool LinePrinter::isBehind() const {
    return !closed_ && (nextPart_ || terminal_->backlog() >= kLargestBacklog);
}

void LinePrinter::replied(Result<app::Reply> reply) {
    if (const Refusal* refusal = reply.refusal()) {
        refuse(describe(*refusal), closeReasonOf(*refusal));
    } else if (const app::Reply answer = reply.take(); Parts parts = partsOfLongReply(answer, *visitor_)) {
        printInParts(std::move(parts));
    } else if (const auto* thinking = std::get_if<app::Thinking>(&answer)) {
        showProgress(thinking->percent.value_or(0));
    } else {
        print(describe(answer, *visitor_));
    }
    terminal_->wake();
}

void LinePrinter::entered() {
    if (visitor_->replay() != nullptr) {
        print("Type pause, go, next, back, speed FACTOR, takeover or leave.\n");
        replayMoved({});
        return;
    }
    const Room& room = *visitor_->room();
    chat_.clear();
    if (visitor_->app().has(app::Needs::Others)) {
        // Where no echo has ended the prompt's line, a script must still find this at the start of one.
        terminal_->write(singleRoom_ ? Channel::Notice : Channel::Output,
                         fmt::format("{}{}\n", singleRoom_ ? "" : "\n", wayBackOf(*visitor_)));
    }
    if (room.isUnderWay()) {
        gameStarted();
    } else if (!room.rules().isForOne()) {
        showWaitingRoom();
    } else if (room.run() != nullptr) {
        respond({true, responseTo(room.run()->solo()->ending(), room.game()).text});
        showRecap();
    }
}

void LinePrinter::evicted(app::Eviction why, const Room& room) {
    if (interject()) {
        print(describe(why, room) + '\n');
    }
}

void LinePrinter::gameStarted() {
    transcriptOnly_ = false;
    if (!interject()) {
        return;
    }
    const std::string& title = visitor_->room()->namedGame().title();
    const game::Controls& controls = visitor_->room()->game().controls();
    if (visitor_->seat()) {
        terminal_->write(Channel::Tip, fmt::format("Playing {}. Type one or more keys, then Enter.\n{}{}\n",
                                                   title, plainText(keyLine(controls)),
                                                   controls.binds(kCommandKey) ? "" : "  /help more"));
    } else {
        print(fmt::format("Watching {}. Type a seat's digit to follow it, or 'leave'.\n", title));
    }
    showFrame();
    transcriptOnly_ = visitor_->solo() != nullptr;
}

void LinePrinter::answered(const match::Effect& effect) {
    respond(responseTo(effect, visitor_->room()->game()));
}

void LinePrinter::worldChanged() {
    framePending_ = true;
    if (!frameDue_.isSet()) {
        terminal_->wake();
    }
}

void LinePrinter::gameEnded() {
    // A solo player's last answer has said how it ended.
    if (visitor_->solo() != nullptr) {
        showRecap();
        return;
    }
    // Whoever's key ended it has just had this frame.
    const bool needsFrame = atPrompt_ || framePending_ || !visitor_->seat();
    if (!interject()) {
        return;
    }
    if (needsFrame) {
        showFrame();
    }
    print(plainText(resultsOf(*visitor_)));
    if (!visitor_->room()->rules().isForOne()) {
        showNextStep();
    }
}

void LinePrinter::replayMoved(const match::Effect& effect) {
    if (!interject()) {
        return;
    }
    const match::Replay& replay = *visitor_->replay();
    const Response response = responseTo(effect, *replay.record().game.game);
    if (response.showsFrame) {
        drawMatch(canvas(), viewOf(replay), replay.viewpoint(), kUsualWidth);
        terminal_->show(canvas(), Footer::Drawn);
    }
    print(response.text);
    if (replay.isAtEnd() && replay.match().isOver() && !rulesOf(replay.record().mode).isForOne()) {
        print(plainText(resultsOf(viewOf(replay))));
    }
    if (!replay.isPlaying()) {
        print(captionOf(replay) + '\n');
    }
}

void LinePrinter::told(const app::Notice& notice) {
    constexpr std::ptrdiff_t kMostRepeated = 3;
    constexpr std::ptrdiff_t kMostUntold = 10;
    const std::string line = describe(notice, *visitor_) + '\n';
    const bool isAboutRoom =
        std::holds_alternative<app::Message>(notice) || std::holds_alternative<rooms::SeatChanged>(notice) ||
        std::holds_alternative<match::News>(notice) || std::holds_alternative<app::Skipped>(notice);
    if (const Room* room = visitor_->room(); room != nullptr && room->isUnderWay() &&
                                             visitor_->solo() == nullptr &&
                                             (!isAboutRoom || std::holds_alternative<app::Message>(notice))) {
        keepLatest(chat_, {visitor_->alarms().now(), line}, kMostRepeated);
    }
    // What is not about the room must not be lost, nor get into what a script reads.
    const bool wouldIntrude = !isAboutRoom && (nextPart_ || (singleRoom_ && visitor_->room() == nullptr));
    if (!wouldIntrude && interject()) {
        print(line);
    } else if (isAboutRoom || closed_) {
        return;
    } else if (terminal_->hasChannels()) {
        terminal_->write(Channel::Notice, line);
        terminal_->wake();
    } else if (std::ranges::count(untold_, line) == 0) {
        keepLatest(untold_, line, kMostUntold);
    }
}

bool LinePrinter::interject() {
    if (closed_ || (transcriptOnly_ && visitor_->solo() != nullptr)) {
        return false;
    }
    if (atPrompt_) {
        print("\n");
    }
    terminal_->wake();
    return true;
}

void LinePrinter::respond(const Response& response) {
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
    terminal_->wake();
}

void LinePrinter::printInParts(Parts next) {
    nextPart_ = std::make_unique<Parts>(std::move(next));
    printNextParts();
}

void LinePrinter::printNextParts() {
    while (nextPart_ && terminal_->backlog() < kLargestBacklog) {
        if (const std::string part = (*nextPart_)(); part.empty() || closed_) {
            nextPart_.reset();
        } else {
            print(part);
        }
    }
}

void LinePrinter::showFrame() {
    const bool isSolo = visitor_->solo() != nullptr;
    Frame& frame = canvas();
    drawMatch(frame, viewOf(*visitor_->room()), isSolo ? 0 : visitor_->viewpoint(), kUsualWidth);
    terminal_->show(frame, Footer::Drawn);
    if (!isSolo) {
        framePending_ = false;
        lastFrame_ = visitor_->alarms().now();
        repeatChat();
    }
}

// Frames come several times a second, and would scroll a message away before it has been read.
void LinePrinter::repeatChat() {
    static constexpr std::chrono::seconds kRepeatedFor{15};
    std::erase_if(chat_, [this](const auto& entry) { return lastFrame_ - entry.first > kRepeatedFor; });
    for (const auto& [time, line] : chat_) {
        print("| " + line);
    }
}

// A review that is done in its first job says nothing until then.
void LinePrinter::showProgress(int percent) {
    const auto quarter = static_cast<std::uint8_t>(percent == 0 ? 0 : 1 + (percent / 25));
    if (std::exchange(reviewQuarter_, quarter) < quarter && !closed_) {
        atPrompt_ = false;
        terminal_->write(Channel::Notice, reviewingAt(percent) + '\n');
    }
}

void LinePrinter::showRecap() {
    if (const std::string recap = visitor_->seat() ? recapOf(*visitor_) : ""; !recap.empty()) {
        print(recap + '\n');
    }
    print(plainText(afterwordOf(*visitor_, kUnlimitedWidth)));
    // Only where it is kept apart from the output, since a script may expect the prompt next.
    if (visitor_->solo() != nullptr && visitor_->solo()->isWon() && terminal_->hasChannels() &&
        !singleRoom_ && !closed_) {
        terminal_->write(Channel::Tip, nextStepsOf(*visitor_) + '\n');
    }
    terminal_->wake();
}

void LinePrinter::showWaitingRoom() {
    const Room& room = *visitor_->room();
    print(fmt::format("{}\n{}\n", headingOf(room), purposeOf(room.setup().mode)));
    if (visitor_->app().has(app::Needs::Others)) {
        print(plainText(invitationTo(room, visitor_->origin())));
    }
    print(plainText(rosterOf(room, *visitor_)));
    if (room.run() != nullptr) {
        print(plainText(resultsOf(*visitor_)));
    }
    showNextStep();
}

void LinePrinter::showNextStep() {
    const Room& room = *visitor_->room();
    if (room.startsAt()) {
        print(waitingForHost(room) + '\n');
    } else if (visitor_->isHost()) {
        print(room.run() != nullptr
                  ? fmt::format("Type 'start' for {}, or 'leave'.\n'game GAME [MODE]' chooses another.\n",
                                nextRoundOf(room))
                  : "Type 'start' when everyone is in.\n'bot easy' or 'bot hard' seats a computer player.\n");
    } else if (room.seating().hasPeople()) {  // Otherwise it is about to close.
        print(waitingForHost(room) + " You can 'say' something, or 'leave'.\n");
    }
}

}  // namespace warren::ui
