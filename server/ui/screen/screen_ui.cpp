#include "server/ui/screen/screen_ui.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/ui/parser.hpp"
#include "server/ui/screen/scene.hpp"
#include "server/ui/wording/typing.hpp"

namespace warren::ui {
namespace {

Line firstLineOf(const std::string& text, Style style) {
    return lineOf(text.substr(0, text.find('\n')), style);
}

// Here a host uses the menu, and types no command.
std::string describeOnScreen(const app::Notice& notice, const app::Visitor& listener, bool isGraphical) {
    const auto* knock = std::get_if<app::Knock>(&notice);
    return knock != nullptr ? fmt::format("{} asks to come in. To allow it: {}, and \"Let someone in\".",
                                          knock->name, isGraphical ? "the menu" : "Esc")
                            : describe(notice, listener);
}

}  // namespace

ScreenUi::ScreenUi(app::Visitor& visitor, Terminal& terminal) : visitor_{&visitor}, terminal_{&terminal} {
    visitor.attach(this);
    push(pages_.homeScreen());
    showPlace();
}

void ScreenUi::start(std::string_view opening, bool staysAfterwards) {
    singleRoom_ = !opening.empty() && !staysAfterwards;
    try {
        if (opening.empty()) {
            settle();
        } else if (const std::optional<app::Command> command = parseCommand(opening, *visitor_)) {
            execute(*command, [this](const Result<app::Reply>& reply) {
                if (const Refusal* refusal = reply.refusal()) {
                    refuseOpening(*refusal);
                }
            });
        }
    } catch (const ParseError& error) {
        close(CloseReason::Refused, error.what());
    }
}

void ScreenUi::refuseOpening(const Refusal& refusal) {
    // They must stay, to be admitted.
    if (refusal.reason() == Reason::RoomLocked || refusal.reason() == Reason::NeedsAdmitting) {
        singleRoom_ = false;
        addChat(describe(refusal), Channel::Notice);
    } else if (terminal_->isGraphical()) {
        Scene scene;
        if (const std::string room = roomToWatchAfter(refusal); !room.empty()) {
            scene.links.push_back({"Watch instead", "watch " + room});
        }
        terminal_->showScene(scene);
        close(closeReasonOf(refusal), problemOf(refusal));
    } else {
        close(closeReasonOf(refusal), describe(refusal));
    }
}

// A visit for one room must not take keys for the menu while its puzzle is being made.
bool ScreenUi::isBusy() const {
    return visitor_->awaitsStore() || visitor_->awaitsBudget() ||
           (singleRoom_ && visitor_->isInLobby() && visitor_->awaitsSolver());
}

void ScreenUi::settle() {
    if (!closed_ && !singleRoom_ && visitor_->isInLobby() && !isBusy() && !visitor_->awaitsSolver()) {
        pages_.readForHome();
    }
}

void ScreenUi::press(Key key) {
    if (closed_) {
        return;
    }
    hasHadKey_ = true;
    if (pasting_ || key == Key::PasteStart || key == Key::PasteEnd) {
        pressInPaste(key);
        return;
    }
    // Set directly, since whoever offers a key takes the output afterwards, and need not be woken.
    pending_ = footer_.message.empty() ? std::max(pending_, PendingRedraw::World) : PendingRedraw::Everything;
    footer_.message.clear();
    if (footer_.confirmation) {
        pressInConfirmation(key);
        invalidate();
    } else if (footer_.question) {
        pressInQuestion(key);
        invalidate();
    } else {
        const std::shared_ptr<Screen> screen = screens_.back();
        redraw(screen->press(key));
    }
    finishInput();
}

void ScreenUi::finishInput() {
    lastKeyTime_ = visitor_->alarms().now();
    if (visitor_->hasQuit() || (visitor_->isInLobby() && singleRoom_ && !isBusy())) {
        close(CloseReason::Done, "");
    }
    settle();
}

void ScreenUi::endInput() {
    refresh();
    close(CloseReason::Done, "");
}

void ScreenUi::refresh() {
    settle();
    // What the store answers belongs in the next frame, and its answer wakes the terminal.
    if (closed_ || visitor_->awaitsStore() || pending_ == PendingRedraw::Nothing) {
        return;
    }
    // The page would take a frame of the lobby to mean that it has no seat to resume.
    if (visitor_->awaitsBudget() && visitor_->isInLobby() && terminal_->isGraphical()) {
        return;
    }
    const PendingRedraw pending = std::exchange(pending_, PendingRedraw::Nothing);
    if (pending == PendingRedraw::Everything) {
        // A game that is over for good leaves nothing to come back to.
        const bool isFinal = visitor_->solo() != nullptr && visitor_->solo()->isFinal();
        if (const std::string_view token = isFinal ? std::string_view{} : visitor_->token();
            token != token_) {
            token_ = token;
            terminal_->rememberSeat(token_);
        }
        if (terminal_->isGraphical()) {
            showScene();
        }
    }
    Frame& frame = canvas();
    const Footer footer = screens_.back()->draw(frame, footer_, pending);
    terminal_->show(frame, footer);
}

void ScreenUi::showScene() {
    Scene scene = sceneOf(*visitor_);
    scene.depth += (visitor_->isInLobby() ? 0 : lobbyScreens_ - 1) + screens_.size() - placeScreens_ +
                   (footer_.question || footer_.confirmation ? 1 : 0);
    screens_.back()->describe(scene);
    terminal_->showScene(scene);
}

void ScreenUi::replied(Result<app::Reply> reply) {
    const std::optional<app::Reply> answer =
        reply.value() != nullptr ? std::optional{*reply.value()} : std::nullopt;
    if (const OnReply onReply = std::exchange(onReply_, nullptr)) {
        onReply(std::move(reply));
    } else {
        show(std::move(reply));
    }
    if (answer) {
        const std::size_t open = screens_.size();
        remember(*answer);
        pages_.openAnswer(*answer, terminal_->remembersLogins());
        footer_.message = screens_.size() > open ? Line{} : footer_.message;
    }
    invalidate();
    terminal_->wake();
}

void ScreenUi::remember(const app::Reply& reply) {
    using enum app::Confirmed::Kind;
    const auto* confirmed = std::get_if<app::Confirmed>(&reply);
    const auto* revoked = std::get_if<app::KeyRevoked>(&reply);
    if (const auto* login = std::get_if<app::LoggedIn>(&reply)) {
        terminal_->rememberLogin({login->name, login->key});
    } else if (confirmed != nullptr && confirmed->kind == Named && !players::guestNumberOf(confirmed->name)) {
        terminal_->rememberLogin({confirmed->name, ""});
    } else if ((confirmed != nullptr && confirmed->kind == LoggedOut) ||
               (revoked != nullptr && revoked->wasInUse)) {
        terminal_->rememberLogin({});
    }
}

void ScreenUi::entered() {
    pages_.forgetSavedGames();
    // What was said before an opening command has yet to be read.
    if (hasHadKey_) {
        footer_.chat.clear();
    }
    showPlace();
    if (const app::Editor* editor = visitor_->editor();
        editor != nullptr && editor->isUnsaved() && editor->file() != nullptr) {
        explain("Your unsaved work is back. Undo goes to what is in the file.");
    }
}

void ScreenUi::evicted(app::Eviction why, const Room& room) {
    showPlace();
    setJustChanged(true);
    footer_.chat.clear();
    footer_.message = lineOf(describe(why, room), Style::Bold);
    terminal_->wake();  // A frame may have been held back for a command that this has cancelled.
    if (singleRoom_) {
        close(CloseReason::Done, describe(why, room));
    }
}

void ScreenUi::answered(const match::Effect& effect) {
    const std::string text = responseTo(effect, visitor_->room()->game()).text;
    if (visitor_->isPlaying() && !text.empty()) {
        footer_.message = firstLineOf(text, Style::Red | Style::Bold);
    }
    if (effect.levelMoves > 0 && visitor_->isPlaying()) {
        pages_.openClearedLevel(effect.levelMoves);
        invalidate();
    }
    redraw(text.empty() ? PendingRedraw::World : PendingRedraw::Everything);
}

void ScreenUi::gameEnded() {
    const bool closesMenu = screens_.size() > placeScreens_;
    // So that it opens on the next game.
    if (visitor_->solo() != nullptr && visitor_->solo()->isWon() &&
        visitor_->app().isListed(visitor_->room()->namedGame())) {
        screens_.front() = pages_.homeScreen();
    }
    showPlace(true);
    setJustChanged(closesMenu);
    terminal_->wake();  // The last frame may have been held back while a rank was read.
}

void ScreenUi::told(const app::Notice& notice) {
    if (const auto* letIn = std::get_if<app::LetIn>(&notice);
        letIn != nullptr && visitor_->isInLobby() && !footer_.question) {
        confirm(fmt::format("{} has admitted you. Join room {}?", letIn->host, letIn->code),
                [this, code = letIn->code] { run(app::EnterRoom{code}); });
        invalidate();
        return;
    }
    if (std::holds_alternative<app::MadeGuest>(notice)) {
        footer_.message.clear();  // It may still say who they were.
    }
    // A countdown keeps to one row, so that it does not push the chat away.
    const auto* news = std::get_if<match::News>(&notice);
    const bool counts = news != nullptr && (news->kind == match::News::Kind::Countdown ||
                                            news->kind == match::News::Kind::LeadIn);
    if (std::exchange(endsInCountdown_, counts) && counts && !footer_.chat.empty()) {
        footer_.chat.pop_back();
    }
    const Channel unlessSaid = counts ? Channel::Tip : Channel::Notice;
    addChat(describeOnScreen(notice, *visitor_, isGraphical()),
            std::holds_alternative<app::Message>(notice) ? Channel::Output : unlessSaid);
    invalidate();
}

void ScreenUi::addChat(const std::string& text, Channel channel) {
    if (terminal_->isGraphical()) {
        terminal_->write(channel, text);
    } else {
        footer_.addChat(text, channel == Channel::Output ? Style::Plain : Style::Yellow);
    }
}

void ScreenUi::run(const app::Command& command) {
    confirm(questionBefore(command, *visitor_), [this, command] { runUnasked(command); });
}

void ScreenUi::runUnasked(const app::Command& command) {
    execute(command, [this, wasInRoom = visitor_->room() != nullptr,
                      wasInLobby = visitor_->isInLobby()](Result<app::Reply> reply) {
        // The lobby's menus stay for whoever comes back to them, or is on the way to a game.
        if (show(std::move(reply)) && (!visitor_->isInLobby() || (wasInLobby && !visitor_->awaitsSolver()))) {
            screens_.resize(placeScreens_);
        }
        if (wasInRoom && visitor_->room() == nullptr) {
            footer_.chat.clear();
        }
    });
}

void ScreenUi::request(const app::Command& command, std::function<void(const app::Reply&)> use) {
    execute(command, [this, use = std::move(use)](Result<app::Reply> reply) {
        if (reply.refusal() == nullptr) {
            use(reply.take());
        } else {
            show(std::move(reply));
        }
    });
}

void ScreenUi::pop() {
    screens_.pop_back();
    placeScreens_ = std::min(placeScreens_, screens_.size());
    invalidate();
}

std::function<void()> ScreenUi::wayToText() {
    if (!terminal_->offersText()) {
        return nullptr;
    }
    return [this] { closed_ = terminal_->switchesDialect("text"); };
}

void ScreenUi::execute(const app::Command& command, OnReply onReply) {
    onReply_ = std::move(onReply);
    if (const auto* review = std::get_if<app::ReviewRun>(&command)) {
        onReply_ = [this, code = review->run, otherwise = std::move(onReply_)](Result<app::Reply> reply) {
            if (const Refusal* refusal = reply.refusal();
                refusal != nullptr && refusal->reason() == Reason::ReviewIsHint) {
                confirm(problemOf(*refusal) + " See it?", [this, code] { run(app::ReviewRun{code}); });
            } else {
                otherwise(std::move(reply));
            }
        };
    }
    visitor_->run(command);
}

bool ScreenUi::show(Result<app::Reply> reply) {
    if (const Refusal* refusal = reply.refusal()) {
        refuse(*refusal);
        return false;
    }
    const app::Reply answer = reply.take();
    if (const auto* thinking = std::get_if<app::Thinking>(&answer)) {
        footer_.message =
            lineOf(thinking->percent ? reviewingAt(*thinking->percent) : "Thinking...", Style::Bold);
    } else if (const std::string text = describe(answer, *visitor_); !text.empty()) {
        footer_.message = firstLineOf(text, Style::Bold);
    }
    return true;
}

void ScreenUi::showPlace(bool showsEnding) {
    lobbyScreens_ = placeScreens_ == 1 ? screens_.size() : lobbyScreens_;
    screens_.resize(lobbyScreens_);
    if (visitor_->editor() != nullptr) {
        push(pages_.editorScreen());
    } else if (visitor_->replay() != nullptr) {
        push(visitor_->replayedRun().review ? pages_.reviewScreen() : pages_.replayScreen());
    } else if (const Room* room = visitor_->room()) {
        if (!room->rules().isForOne()) {
            push(pages_.waitingRoomScreen());
        }
        if (room->rules().isForOne() || room->isUnderWay() || showsEnding) {
            push(pages_.gameScreen());
        }
    }
    placeScreens_ = visitor_->isInLobby() ? 1 : screens_.size();
    footer_.message.clear();
    footer_.confirmation.reset();
    if (footer_.question && footer_.question->accept) {
        footer_.question.reset();  // It was about the place that has been left.
    }
    setJustChanged(false);
    invalidate();
}

void ScreenUi::redraw(PendingRedraw pending) {
    if (std::exchange(pending_, std::max(pending_, pending)) == PendingRedraw::Nothing) {
        terminal_->wake();
    }
}

void ScreenUi::close(CloseReason reason, std::string_view message) {
    if (!std::exchange(closed_, true)) {
        terminal_->close(reason, message);
    }
}

}  // namespace warren::ui
