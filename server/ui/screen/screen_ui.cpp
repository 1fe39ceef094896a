#include "server/ui/screen/screen_ui.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/ui/parser.hpp"

namespace warren::ui {
namespace {

Line firstLineOf(const std::string& text, Style style) {
    return lineOf(text.substr(0, text.find('\n')), style);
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
            pages_.readSavedGames();
        } else if (const std::optional<app::Command> command = parseCommand(opening, *visitor_)) {
            execute(*command, [this](const Result<app::Reply>& reply) {
                if (const Refusal* refusal = reply.refusal()) {
                    close(closeReasonOf(*refusal), describe(*refusal));
                }
            });
        }
    } catch (const ParseError& error) {
        close(CloseReason::Refused, error.what());
    }
}

void ScreenUi::press(Key key) {
    if (closed_) {
        return;
    }
    // Set directly, since whoever offers a key takes the output afterwards, and need not be woken.
    pending_ = footer_.message.empty() ? std::max(pending_, PendingRedraw::World) : PendingRedraw::Everything;
    footer_.message.clear();
    if (footer_.question) {
        pressInQuestion(key);
        invalidate();
    } else {
        const std::shared_ptr<Screen> screen = screens_.back();
        redraw(screen->press(key));
    }
    lastKeyTime_ = visitor_->alarms().now();

    if (visitor_->hasQuit() || (visitor_->isInLobby() && singleRoom_ && !isBusy())) {
        close(CloseReason::Done, "");
    } else if (visitor_->isInLobby() && !isBusy()) {
        pages_.readSavedGames();
    }
}

void ScreenUi::endInput() {
    refresh();
    close(CloseReason::Done, "");
}

void ScreenUi::refresh() {
    // What the store answers belongs in the next frame, and its answer wakes the terminal.
    if (closed_ || isBusy() || pending_ == PendingRedraw::Nothing) {
        return;
    }
    const PendingRedraw pending = std::exchange(pending_, PendingRedraw::Nothing);
    if (pending == PendingRedraw::Everything && token_ != visitor_->token()) {
        token_ = visitor_->token();
        terminal_->rememberSeat(token_);
    }
    Frame& frame = canvas();
    const Footer footer = screens_.back()->draw(frame, footer_, pending);
    terminal_->show(frame, footer);
}

void ScreenUi::replied(Result<app::Reply> reply) {
    if (const OnReply onReply = std::exchange(onReply_, nullptr)) {
        onReply(std::move(reply));
    } else {
        show(std::move(reply));
    }
    invalidate();
    terminal_->wake();
}

void ScreenUi::entered() {
    pages_.forgetSavedGames();
    footer_.chat.clear();
    showPlace();
}

void ScreenUi::evicted(app::Eviction why, const Room& room) {
    showPlace();
    footer_.chat.clear();
    footer_.message = lineOf(describe(why, room), Style::Bold);
    if (singleRoom_) {
        close(CloseReason::Done, describe(why, room));
    }
}

void ScreenUi::answered(const match::Effect& effect) {
    const std::string text = responseTo(effect, visitor_->room()->game()).text;
    if (visitor_->isPlaying() && !text.empty()) {
        footer_.message = firstLineOf(text, Style::Red | Style::Bold);
    }
    redraw(text.empty() ? PendingRedraw::World : PendingRedraw::Everything);
}

void ScreenUi::gameEnded() {
    showPlace(true);
    terminal_->wake();  // The last frame may have been held back while a rank was read.
}

void ScreenUi::told(const app::Notice& notice) {
    footer_.addChat(describe(notice, *visitor_),
                    std::holds_alternative<app::Message>(notice) ? Style::Plain : Style::Yellow);
    invalidate();
}

void ScreenUi::run(const app::Command& command) {
    execute(command, [this, wasInRoom = visitor_->room() != nullptr](Result<app::Reply> reply) {
        if (show(std::move(reply))) {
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

void ScreenUi::ask(std::string label, std::function<app::Command(std::string)> makeCommand) {
    footer_.question = std::make_shared<Question>(Question{std::move(label), std::move(makeCommand)});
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
    visitor_->run(command);
}

bool ScreenUi::show(Result<app::Reply> reply) {
    if (const Refusal* refusal = reply.refusal()) {
        footer_.message = lineOf(describe(*refusal), Style::Red | Style::Bold);
        return false;
    }
    const app::Reply answer = reply.take();
    const bool isThinking = std::holds_alternative<app::Thinking>(answer);
    if (const std::string text = isThinking ? "Thinking..." : describe(answer, *visitor_); !text.empty()) {
        footer_.message = firstLineOf(text, Style::Bold);
    }
    return true;
}

void ScreenUi::showPlace(bool showsEnding) {
    screens_.resize(1);
    if (visitor_->replay() != nullptr) {
        push(pages_.replayScreen());
    } else if (const Room* room = visitor_->room()) {
        if (!room->rules().isForOne()) {
            push(pages_.waitingRoomScreen());
        }
        if (room->rules().isForOne() || room->isUnderWay() || showsEnding) {
            push(pages_.gameScreen());
        }
    }
    placeScreens_ = screens_.size();
    footer_.message.clear();
    invalidate();
}

void ScreenUi::pressInQuestion(Key key) {
    if (key != Key::Enter && key != Key::Escape) {
        footer_.question->answer.press(key);
        return;
    }
    const std::shared_ptr<Question> asked = std::exchange(footer_.question, nullptr);
    if (const std::string answer{trim(asked->answer.text())}; key == Key::Enter && !answer.empty()) {
        // A refused answer stays, to be mended.
        execute(asked->makeCommand(answer), [this, asked](Result<app::Reply> reply) {
            const bool accepted = show(std::move(reply));
            footer_.question = accepted ? nullptr : asked;
        });
    }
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
