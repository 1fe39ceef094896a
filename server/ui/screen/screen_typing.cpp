#include <utility>

#include "common/text.hpp"
#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"

namespace warren::ui {

void ScreenUi::ask(std::string label, std::function<app::Command(std::string)> makeCommand) {
    footer_.question = std::make_shared<Question>(
        Question{std::move(label), std::move(makeCommand), terminal_->isGraphical()});
}

void ScreenUi::confirm(std::string question, std::function<void()> proceed) {
    if (question.empty()) {
        proceed();
    } else {
        footer_.confirmation =
            std::make_unique<Confirmation>(Confirmation{std::move(question), std::move(proceed)});
    }
}

void ScreenUi::explain(std::string_view why) {
    footer_.message = lineOf(std::string{why}, Style::Bold);
    invalidate();
}

void ScreenUi::setJustChanged(bool changed) {
    // Long enough to see the change and stop a finger, on a slow link too.
    constexpr std::chrono::seconds kTimeToNotice{1};
    justChangedUntil_ = changed ? visitor_->alarms().now() + kTimeToNotice : Time{};
}

void ScreenUi::pressInPaste(Key key) {
    pasting_ = key != Key::PasteEnd;
    if (key == Key::PasteStart) {
        footer_.confirmation.reset();
        footer_.message.clear();
        if (!footer_.question) {
            explain(kPasteIgnored);
        }
    } else if (pasting_ && footer_.question) {
        typeInAnswer(key);
    }
    if (footer_.question) {
        invalidate();
    }
}

void ScreenUi::pressInConfirmation(Key key) {
    const std::unique_ptr<Confirmation> asked = std::exchange(footer_.confirmation, nullptr);
    if (key == keyOf('y') || key == keyOf('Y')) {
        asked->proceed();
    }
}

void ScreenUi::pressInQuestion(Key key) {
    if (key != Key::Enter && key != Key::Escape) {
        typeInAnswer(key);
        return;
    }
    if (key == Key::Enter && footer_.question->answer.isMalformed()) {
        explain(kNotUtf8);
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

void ScreenUi::typeInAnswer(Key key) {
    LineEditor& answer = footer_.question->answer;
    const std::size_t before = answer.text().size();
    if (!answer.press(key)) {
        explain(kHowToAnswer);
    } else if (key == Key::Malformed) {
        explain(kNotUtf8);
    } else if (answer.overflowed() && answer.text().size() == before && before > 0) {
        explain(kAnswerFull);
    }
}

}  // namespace warren::ui
