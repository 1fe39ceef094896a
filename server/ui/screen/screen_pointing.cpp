#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"

namespace warren::ui {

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

void ScreenUi::answer(std::string_view text) {
    if (closed_ || !footer_.question) {
        return;
    }
    LineEditor& typed = footer_.question->answer;
    typed.clear();
    while (!text.empty()) {
        const std::optional<char32_t> character = takeCharacter(text);
        typed.press(character ? static_cast<Key>(*character) : Key::Malformed);
    }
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
        // On a phone, a swipe that starts too near the edge is Back. That must not cost a game.
        const std::string question = questionBefore(app::Leave{}, *visitor_);
        const bool hasMoved = visitor_->solo() != nullptr && visitor_->isPlaying() &&
                              visitor_->solo()->play().state().moves > 0;
        confirm(question.empty() && hasMoved ? "Leave this game?" : question,
                [this] { runUnasked(app::Leave{}); });
    }
    invalidate();
    finishInput();
}

}  // namespace warren::ui
