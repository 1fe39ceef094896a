#include <algorithm>

#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"

namespace warren::ui {
namespace {

// On a phone, a swipe that starts too near the edge is Back. That must not cost a game or a seat.
std::string questionBeforeBack(const app::Visitor& visitor) {
    if (std::string question = questionBefore(app::Leave{}, visitor); !question.empty()) {
        return question;
    }
    if (const match::SoloMatch* solo = visitor.solo()) {
        return visitor.isPlaying() && solo->play().state().moves > 0 ? "Leave this game?" : "";
    }
    if (!visitor.seat()) {
        return "";
    }
    const rooms::Seating& seating = visitor.room()->seating();
    const bool isAlone = seating.watchers().empty() &&
                         std::ranges::all_of(seating.occupants(), [&visitor](const rooms::Occupant& other) {
                             return other.isBot() || other.seat == visitor.seat();
                         });
    return isAlone ? "Leave this room? It will close, and its link will stop working."
                   : "Leave this room, and give up your seat?";
}

}  // namespace

void ScreenUi::tap(const Tap& tap) {
    if (closed_) {
        return;
    }
    footer_.message.clear();
    footer_.question.reset();
    footer_.confirmation.reset();
    if (const std::shared_ptr<Screen> screen = screens_.back(); !screen->tap(tap)) {
        explain(kChoiceGone);
    }
    invalidate();
    finishInput();
}

void ScreenUi::point(const Pointer& pointer) {
    if (closed_ || footer_.question || footer_.confirmation) {
        return;
    }
    if (pointer.phase == Pointer::Phase::Down) {
        footer_.message.clear();
    }
    screens_.back()->point(pointer);
    invalidate();
    finishInput();
}

void ScreenUi::answer(std::string_view text) {
    if (closed_ || !footer_.question) {
        return;
    }
    LineEditor& typed = footer_.question->answer;
    typed.set(text);
    footer_.question->isSuggested = false;
    if (typed.overflowed()) {
        explain(kAnswerTooLong);
    } else {
        press(Key::Enter);
    }
}

void ScreenUi::goBack() {
    if (closed_) {
        return;
    }
    footer_.message.clear();
    if (footer_.question || footer_.confirmation) {
        footer_.question.reset();
        footer_.confirmation.reset();
    } else if (screens_.size() > placeScreens_) {
        pop();
    } else if (!visitor_->isInLobby()) {
        confirm(questionBeforeBack(*visitor_), [this] { runUnasked(app::Leave{}); });
    }
    invalidate();
    finishInput();
}

}  // namespace warren::ui
