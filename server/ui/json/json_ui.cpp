#include "server/ui/json/json_ui.hpp"

#include <fmt/core.h>

#include <utility>

#include "server/ui/json/messages.hpp"

namespace warren::ui::json {
namespace {

/// A long message goes on, and others' news is told, only while less than this is unsent.
constexpr std::size_t kLargestBacklog = std::size_t{32} << 10U;

}  // namespace

JsonUi::JsonUi(app::Visitor& visitor, Terminal& terminal) : visitor_{&visitor}, terminal_{&terminal} {
    visitor.markAsScript();
    visitor.attach(this);
    Message hello = event("hello", fmt::format("Welcome, {}.", visitor.player().name));
    hello["version"] = WARREN_VERSION;
    hello["name"] = visitor.player().name;
    send(std::move(hello));
    if (!visitor.isInLobby()) {
        entered();
    }
}

void JsonUi::request(std::string_view line) {
    Request request = readRequest(line);
    if (const auto* action = std::get_if<game::Action>(&request.wish)) {
        move(std::move(request.id), *action);
    } else if (const auto* command = std::get_if<std::string>(&request.wish)) {
        run(std::move(request.id), *command);
    } else if (auto* upload = std::get_if<app::Upload>(&request.wish)) {
        pending_ = {std::move(request.id)};
        visitor_->run(std::move(*upload));
    } else {
        send(failure(request.id, std::get<Error>(request.wish)));
    }
    settle();
}

void JsonUi::move(Value id, game::Action action) {
    if (!visitor_->isPlaying()) {
        send(failure(id, {"not_playing", "You have no seat in a game that is under way."}));
        return;
    }
    const match::Standing own = visitor_->room()->run()->match().standing(visitor_->seat().value_or(0));
    const bool givesUp = action == game::Action::Quit;
    if (!own.canMove() && own.state != match::State::Ready && !givesUp) {
        send(failure(id, {"cannot_move", "You are dead, out or finished, so you cannot move."}));
        return;
    }
    pending_ = {std::move(id), true, givesUp};
    visitor_->act(action, match::Keyboard::Line);
}

void JsonUi::run(Value id, std::string_view line) {
    try {
        if (const std::optional<app::Command> command = parseCommand(line, *visitor_)) {
            pending_ = {std::move(id)};
            visitor_->run(*command);
        } else {
            send(helpReply(id, *visitor_));
        }
    } catch (const ParseError& error) {
        send(failure(id, errorOf(error)));
    }
}

void JsonUi::settle() {
    if (visitor_->awaitsAnswer()) {
        return;
    }
    const std::optional<Pending> last = std::exchange(pending_, std::nullopt);
    // As in text, the lobby comes straight after a solo game.
    if (visitor_->solo() != nullptr && !visitor_->isPlaying()) {
        visitor_->run(app::Leave{});
    }
    if (last && last->wasPlayed) {
        send(success(last->id));
    } else if (last) {
        send(failure(last->id, last->isMove
                                   ? Error{"not_playing", "The game ended before that move's turn."}
                                   : Error{"cancelled", "You left the room before the answer came."}));
    }
    const bool watchesOn = visitor_->replay() != nullptr && visitor_->replay()->isPlaying();
    if (unsent_.empty() && (visitor_->hasQuit() || (inputEnded_ && !watchesOn))) {
        terminal_->close(CloseReason::Done, visitor_->hasQuit() ? kGoodbye : "");
    }
}

void JsonUi::endInput() {
    inputEnded_ = true;
    settle();
}

void JsonUi::refresh() {
    while (!unsent_.empty() && terminal_->backlog() < kLargestBacklog && writePartOf(unsent_.front())) {
        unsent_.pop_front();
    }
    if (skippedNotices_ > 0 && unsent_.empty()) {
        send(eventOf(app::Skipped{std::exchange(skippedNotices_, 0)}, *visitor_));
    }
    // While their own move waits for its turn, a state would only draw another move that is out of date.
    if (isStateDue_ && unsent_.empty() && !visitor_->hasQueuedKey()) {
        sendState();
    }
    settle();
    tookPart_ = {tookPart_[1], isInMessage_};
}

std::optional<std::pair<MatchView, Seat>> JsonUi::shownMatch() const {
    if (const match::Replay* replay = visitor_->replay()) {
        return std::pair{viewOf(*replay), replay->viewpoint()};
    }
    const rooms::Room* room = visitor_->room();
    if (room == nullptr || room->run() == nullptr) {
        return std::nullopt;
    }
    if (room->rules().isForOne()) {
        return std::pair{viewOf(*room), Seat{0}};
    }
    // A player who follows another would otherwise take that one's state for their own.
    return std::pair{viewOf(*room),
                     room->run()->match().viewpoint(visitor_->seat().value_or(visitor_->viewpoint()))};
}

void JsonUi::send(Message message) {
    if (!unsent_.empty() || !writePartOf(message)) {
        unsent_.push_back(std::move(message));
    }
    terminal_->wake();
}

bool JsonUi::writePartOf(Message& message) {
    thread_local std::string part;
    part.clear();
    isInMessage_ = !message.writeTo(part, kLargestBacklog);
    terminal_->write(Channel::Output, part);
    return !isInMessage_;
}

void JsonUi::sendState() {
    isStateDue_ = false;
    const auto shown = shownMatch();
    if (!shown) {
        return;
    }
    const auto& [view, seat] = *shown;
    if (std::optional<Message> level = reporter_.newLevel(view, seat)) {
        send(std::move(*level));
    }
    Message state = reporter_.nextState(view, seat);
    if (const match::Replay* replay = visitor_->replay()) {
        state["step"] = replay->position();
    }
    hasSentEnding_ = view.match->isOver();
    send(std::move(state));
}

bool JsonUi::isBehind() const {
    return !unsent_.empty() || terminal_->backlog() >= kLargestBacklog;
}

void JsonUi::replied(Result<app::Reply> reply) {
    if (!pending_ || pending_->isMove) {
        return;
    }
    if (const Refusal* refusal = reply.refusal()) {
        send(failure(pending_->id, errorOf(*refusal)));
    } else if (const app::Reply answer = reply.take(); !std::holds_alternative<app::Thinking>(answer)) {
        send(replyOf(pending_->id, answer, *visitor_));
    } else {
        return;
    }
    pending_.reset();
}

void JsonUi::entered() {
    send(enteredEvent(*visitor_));
    const rooms::Room* room = visitor_->room();
    if (visitor_->replay() != nullptr || room->isUnderWay()) {
        gameStarted();
    } else if (room->rules().isForOne() && room->run() != nullptr) {
        gameStarted();
        gameEnded();
    }
}

void JsonUi::left() {
    isStateDue_ = false;
    send(leftEvent(std::nullopt, "You are in the lobby."));
}

void JsonUi::evicted(app::Eviction why, const rooms::Room& room) {
    isStateDue_ = false;
    send(leftEvent(why, describe(why, room)));
}

void JsonUi::replaced() {
    terminal_->close(CloseReason::Dropped, kReplaced);
}

void JsonUi::gameStarted() {
    reporter_.forgetLevel();
    sendState();
}

void JsonUi::answered(const match::Effect& /*effect*/) {
    if (pending_ && pending_->isMove) {
        pending_->wasPlayed = true;
    }
    sendState();
}

void JsonUi::worldChanged() {
    isStateDue_ = true;
    terminal_->wake();
}

void JsonUi::gameEnded() {
    if (!hasSentEnding_) {
        sendState();
    }
    isStateDue_ = false;
    send(resultsEvent(*visitor_));
}

// Some notices do not wait for a slow reader, and must not pile up without end.
void JsonUi::told(const app::Notice& notice) {
    constexpr std::size_t kMostUnsent = 256;
    if (unsent_.size() >= kMostUnsent || terminal_->backlog() >= 8 * kLargestBacklog) {
        ++skippedNotices_;
    } else {
        send(eventOf(notice, *visitor_));
    }
}

}  // namespace warren::ui::json
