#include "server/session/screen/screen_ui.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/session/commands/commands.hpp"
#include "server/session/help.hpp"
#include "server/session/refusal.hpp"
#include "server/session/room_text.hpp"
#include "server/session/screen/game_screen.hpp"
#include "server/session/screen/replay_screen.hpp"

namespace warren::session {
namespace {

using namespace std::chrono_literals;

// Keyboards wait about half a second before they repeat a held key.
constexpr auto kRepeatGap = 700ms;
constexpr auto kEndingShownFor = 3s;
constexpr auto kBetweenLiveRedraws = 1s;

// Chat gets what a terminal of the usual height has to spare, and at least one row.
std::size_t chatRowsUnder(const Frame& frame) {
    constexpr std::ptrdiff_t kRowsAboveFooter = 22;
    const std::ptrdiff_t middle =
        frame.grid.empty() ? std::ssize(frame.body) : frame.grid.window().size.height + 2;
    return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
        kRowsAboveFooter - std::ssize(frame.header) - middle, frame.grid.empty() ? 2 : 1, 4));
}

// The end of the line is what its typist needs to see.
Line questionLine(const std::string& label, std::string_view typed) {
    while (displayWidth(typed) + displayWidth(label) + 3 >= kUsualWidth) {
        takeCharacter(typed);
    }
    return {{label + ": ", Style::Bold}, {std::string{typed}}, {"_", Style::Bold}};
}

}  // namespace

ScreenUi::ScreenUi(Session& session, Terminal& terminal)
    : session_{&session},
      terminal_{&terminal},
      redraw_{session.hub().alarms(), [this] { invalidate(); }},
      ending_{session.hub().alarms(), [this] { invalidate(); }} {
    session.attach(*this);
}

void ScreenUi::start(std::string_view opening, bool staysAfterwards) {
    singleRoom_ = !opening.empty() && !staysAfterwards;
    try {
        if (!opening.empty()) {
            runCommand(*session_, opening);
        }
    } catch (const StoreError& error) {
        close(CloseReason::Stopping, error.what());  // So that a client that is resuming tries again.
    } catch (const Refusal& refusal) {
        close(CloseReason::Refused, refusal.what());
    }
}

void ScreenUi::press(Key key) {
    if (closed_) {
        return;
    }
    // Whoever offers a key takes the output afterwards, so there is nobody to wake.
    owed_ = message_.empty() ? std::max(owed_, Owed::World) : Owed::Everything;
    message_.clear();
    bool isMove = false;
    if (question_) {
        pressInQuestion(*question_, key);
    } else if (session_->replay() != nullptr) {
        pressInReplay(key);
    } else if (OpenPage* page = topPage()) {
        pressInMenu(*page, key);
    } else if (session_->room()->isUnderWay() ||
               (session_->room()->mode() == Mode::Solo && !session_->seat())) {
        isMove = pressInGame(key);
    } else {
        pressAtEnding(key);
    }
    owed_ = isMove ? owed_ : Owed::Everything;
    lastKeyTime_ = session_->hub().now();
    if (session_->hasQuit() || (session_->isInLobby() && singleRoom_)) {
        close(CloseReason::Done, "");
    }
}

void ScreenUi::endInput() {
    refresh();
    close(CloseReason::Done, "");
}

void ScreenUi::refresh() {
    const Owed owed = std::exchange(owed_, Owed::Nothing);
    if (closed_ || owed == Owed::Nothing) {
        return;
    }
    if (const std::optional<Seat> seat = session_->seat(); owed == Owed::Everything) {
        const std::string token = seat ? session_->room()->occupant(*seat)->token : "";
        if (std::exchange(token_, token) != token) {
            terminal_->rememberSeat(token);
        }
    }
    Footer footer = Footer::Drawn;
    Frame& frame = session_->hub().canvas();
    if (const Replay* replay = session_->replay()) {
        replay->draw(frame, kUsualWidth);
        drawFooter(frame, lineOf(replay->caption(), Style::Cyan), replayKeys(*replay), 0);
    } else if (const OpenPage* page = topPage()) {
        drawMenu(frame, *page);
    } else {
        footer = drawGame(frame, owed);
    }
    terminal_->show(frame, footer);
}

void ScreenUi::drawMenu(Frame& frame, const OpenPage& page) {
    const Menu menu = page.page();
    menu.draw(frame, page.cursor);
    Line keys = menu.keys();
    if (session_->hub().isOnline()) {
        addKeyHint(keys, "t", "talk");
    }
    if (&page != &waitingRoom_) {
        addKeyHint(keys, "Esc or q", &page == &home_ ? "quit" : "back");
    }
    drawFooter(frame, {}, keys, chat_.isEmpty() ? 0 : chatRowsUnder(frame));
    if (menu.isLive() && session_->hub().isOnline()) {
        redraw_.setFor(session_->hub().now() + kBetweenLiveRedraws);
    }
}

Footer ScreenUi::drawGame(Frame& frame, Owed owed) {
    const Room& room = *session_->room();
    const SoloMatch* solo = room.solo();
    FooterBasis basis = solo != nullptr ? FooterBasis{solo->world().playerState().level, solo->world().note()}
                                        : FooterBasis{0, "", session_->viewpoint()};
    drawMatch(frame, castOf(room), basis.viewpoint, kUsualWidth);
    basis.chatRows = solo != nullptr && chat_.isEmpty() ? 0 : chatRowsUnder(frame);
    if (owed == Owed::World && room.isUnderWay() && basis == footerBasis_) {
        return Footer::AsBefore;
    }
    // An undo can bring a game back from its ending, whose footer must not stand.
    footerBasis_ = room.isUnderWay() ? basis : FooterBasis{SIZE_MAX, ""};
    drawFooter(frame, captionOf(*session_), keysOf(*session_), basis.chatRows);
    if (session_->solo() != nullptr && !room.epilogue().empty()) {
        frame.footer.insert(frame.footer.begin() + 1, lineOf(room.epilogue(), Style::Yellow));
    }
    return Footer::Drawn;
}

void ScreenUi::owe(Owed owed) {
    if (std::exchange(owed_, std::max(owed_, owed)) == Owed::Nothing) {
        terminal_->wake();
    }
}

void ScreenUi::entered() {
    pages_.forgetSavedGames();
    chat_.clear();
    waitingRoom_.cursor.reset();
    gameStarted();
}

void ScreenUi::gameStarted() {
    overlays_.clear();
    message_.clear();
    ending_.cancel();
    invalidate();
}

void ScreenUi::answered(const game::Response& response) {
    if (session_->isPlaying() && !response.text.empty()) {
        message_ = lineOf(response.text.substr(0, response.text.find('\n')), Style::Red | Style::Bold);
    }
    owe(response.text.empty() ? Owed::World : Owed::Everything);
}

void ScreenUi::gameEnded() {
    gameStarted();
    waitingRoom_.cursor.reset();
    ending_.setFor(session_->hub().now() + kEndingShownFor);
}

void ScreenUi::told(const Remark& remark) {
    if (remark.kind == Remark::Kind::Advice) {
        message_ = lineOf(remark.text.substr(0, remark.text.find('\n')), Style::Bold);
    } else {
        chat_.add(remark);
    }
    invalidate();
}

void ScreenUi::ousted(std::string_view reason) {
    gameStarted();
    chat_.clear();
    message_ = lineOf(std::string{reason}, Style::Bold);
    if (singleRoom_) {
        close(CloseReason::Done, reason);
    }
}

void ScreenUi::run(const std::string& command) {
    const Room* before = session_->room();
    if (tryCommand(command)) {
        overlays_.clear();
    }
    if (before != nullptr && session_->room() == nullptr) {
        chat_.clear();
    }
}

bool ScreenUi::tryCommand(const std::string& command) {
    try {
        const std::string answer = runCommand(*session_, command);
        const bool thinking = session_->task().isRunning();
        if (thinking || !answer.empty()) {
            message_ = lineOf(thinking ? "Thinking..." : answer.substr(0, answer.find('\n')), Style::Bold);
        }
        return true;
    } catch (const Refusal& refusal) {
        message_ = lineOf(refusal.what(), Style::Red | Style::Bold);
        return false;
    }
}

void ScreenUi::ask(std::string question, std::string commandStart) {
    question_ = Question{std::move(question), std::move(commandStart), {}};
}

std::function<void()> ScreenUi::wayToText() {
    if (!terminal_->offersText()) {
        return nullptr;
    }
    return [this] { closed_ = terminal_->switchesDialect("text"); };
}

ScreenUi::OpenPage* ScreenUi::topPage() {
    const Room* room = session_->room();
    if (!overlays_.empty()) {
        return &overlays_.back();
    }
    if (room == nullptr) {
        return &home_;
    }
    return room->isUnderWay() || room->mode() == Mode::Solo || ending_.isSet() ? nullptr : &waitingRoom_;
}

void ScreenUi::pressInQuestion(Question& question, Key key) {
    if (key != Key::Enter && key != Key::Escape) {
        question.answer.press(key);
        return;
    }
    Question asked = std::move(question);
    question_.reset();
    if (key == Key::Escape || trim(asked.answer.text()).empty()) {
        return;
    }
    // A refused answer stays, to be mended.
    if (const std::string command = asked.commandStart + ' ' + asked.answer.text(); !tryCommand(command)) {
        question_ = std::move(asked);
    }
}

void ScreenUi::pressInMenu(OpenPage& page, Key key) {
    if (key == keyOf('t') && session_->hub().isOnline()) {
        ask("Say", "say");
    } else if (key != Key::Escape && key != keyOf('q')) {
        if (const Menu::Choice choice = page.page().press(key, page.cursor)) {
            try {
                choice();
            } catch (const Refusal& refusal) {
                message_ = lineOf(refusal.what(), Style::Red | Style::Bold);
            }
        }
    } else if (!overlays_.empty()) {
        back();
    } else if (&page == &home_) {
        run("quit");
    } else {
        open([this] { return pages_.pause(); });
    }
}

void ScreenUi::pressInReplay(Key key) {
    // The caption says all that an answer would.
    if (const std::string command = replayCommandFor(key, *session_->replay());
        !command.empty() && tryCommand(command)) {
        message_.clear();
    }
}

bool ScreenUi::pressInGame(Key key) {
    const game::Action action = session_->room()->game().controls().fullScreenActionOf(key);
    const bool isDigit = key >= keyOf('1') && key <= keyOf(digitOf(kSeats - 1));
    const std::optional<std::string_view> shortcut = shortcutFor(*session_, key);
    if (key == Key::Escape) {
        open([this] { return pages_.pause(); });
    } else if (shortcut == "help") {
        open([this] { return pages_.help(); });
    } else if (shortcut == "say") {
        ask("Say", "say");
    } else if (shortcut) {
        run(std::string{*shortcut});
    } else if (!session_->seat() ||
               (isDigit && action == game::Action::Unknown && session_->solo() == nullptr)) {
        pressAsWatcher(key);
    } else if (action != game::Action::Unknown ||
               (session_->solo() != nullptr && key != Key::Enter && key != Key::Space)) {
        session_->act(action, Keyboard::FullScreen);
        return isMovement(action);
    }
    return false;
}

void ScreenUi::pressAsWatcher(Key key) {
    const std::vector<Seat> seats = session_->room()->takenSeats();
    const auto here =
        static_cast<std::size_t>(std::ranges::find(seats, session_->viewpoint()) - seats.begin());
    if (key == keyOf('q')) {
        run("leave");
    } else if (key == Key::Left || key == Key::Right) {
        session_->follow(seats[(here + (key == Key::Right ? 1 : seats.size() - 1)) % seats.size()]);
    } else if (key >= keyOf('1') && key <= keyOf(digitOf(kSeats - 1))) {
        run(std::string{"follow "} + static_cast<char>(codePoint(key)));
    }
}

void ScreenUi::pressAtEnding(Key key) {
    // Someone who was moving fast, or holding a key down, must not sweep the ending away.
    const bool stillMoving = isMovement(session_->room()->game().controls().fullScreenActionOf(key)) &&
                             session_->hub().now() - lastKeyTime_ < kRepeatGap;
    const std::optional<std::string_view> shortcut = shortcutFor(*session_, key);
    if (shortcut == "undo" || shortcut == "retry") {
        run(std::string{*shortcut});
    } else if (!stillMoving && session_->solo() != nullptr) {
        run("leave");
    } else if (!stillMoving) {
        ending_.cancel();
    }
}

void ScreenUi::drawFooter(Frame& frame, const Line& caption, const Line& keys, std::size_t chatRows) const {
    frame.footer = {message_.empty() ? caption : message_,
                    question_ ? questionLine(question_->label, question_->answer.text()) : keys};
    chat_.appendTo(frame.footer, chatRows);
}

void ScreenUi::close(CloseReason parting, std::string_view reason) {
    if (!std::exchange(closed_, true)) {
        terminal_->close(parting, reason);
    }
}

}  // namespace warren::session
