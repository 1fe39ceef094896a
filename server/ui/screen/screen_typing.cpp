#include <utility>

#include "common/text.hpp"
#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"

namespace warren::ui {

void ScreenUi::ask(std::string label, std::function<app::Command(std::string)> makeCommand,
                   std::string_view suggestion) {
    pose({std::move(label), std::move(makeCommand), nullptr}, suggestion);
}

void ScreenUi::askForText(std::string label, std::string_view suggestion, Question::Accept accept) {
    pose({std::move(label), nullptr, std::move(accept)}, suggestion);
}

void ScreenUi::pose(Question question, std::string_view suggestion) {
    question.isShownWhole = terminal_->isGraphical();
    question.answer.set(suggestion);
    question.isSuggested = !suggestion.empty();
    footer_.question = std::make_shared<Question>(std::move(question));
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

void ScreenUi::refuse(const Refusal& refusal) {
    footer_.message = lineOf(describe(refusal), Style::Red | Style::Bold);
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
    const std::string answer{trim(asked->answer.text())};
    // A refused answer stays, to be mended.
    if (key == Key::Enter && asked->accept) {
        try {
            if (const std::string said = asked->accept(answer); !said.empty()) {
                explain(said);
            }
        } catch (const Refusal& refusal) {
            refuse(refusal);
            footer_.question = asked;
        }
    } else if (key == Key::Enter && !answer.empty()) {
        execute(asked->makeCommand(answer), [this, asked](Result<app::Reply> reply) {
            const bool accepted = show(std::move(reply));
            footer_.question = accepted ? nullptr : asked;
        });
    }
}

void ScreenUi::typeInAnswer(Key key) {
    LineEditor& answer = footer_.question->answer;
    // Any other key keeps a suggestion, to be added to.
    const bool wasSuggested = std::exchange(footer_.question->isSuggested, false);
    if (wasSuggested && isPrintable(codePoint(key))) {
        answer.clear();
    }
    const std::size_t before = answer.text().size();
    if (!answer.press(key)) {
        explain(wasSuggested ? "" : kHowToAnswer);
    } else if (key == Key::Malformed) {
        explain(kNotUtf8);
    } else if (answer.overflowed() && answer.text().size() == before && before > 0) {
        explain(kAnswerFull);
    }
}

}  // namespace warren::ui
