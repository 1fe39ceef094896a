#include "server/ui/wording/typing.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::ui {
namespace {

std::string nameOfKey(Key key) {
    switch (key) {
        case Key::Enter: return "Enter";
        case Key::Space: return "Space";
        case Key::Tab: return "Tab";
        case Key::Backspace: return "Backspace";
        default: break;
    }
    if (!isPrintable(codePoint(key))) {
        return "That key";
    }
    std::string character;
    appendUtf8(character, codePoint(key));
    return quote(character);
}

// After a win they count, and whoever has quit has been asked already.
long long levelsAtStake(const match::SoloMatch& solo) {
    const bool isSettled = solo.isFinal() || solo.play().outcome() == game::Outcome::Quit;
    return isSettled ? 0 : static_cast<long long>(solo.play().state().player.level);
}

std::string questionBeforeLosingWork(const app::Command& command, const app::Visitor& visitor) {
    if (std::holds_alternative<app::DiscardDraft>(command)) {
        return "Discard that draft for good?";
    }
    if (const auto* unpublish = std::get_if<app::Unpublish>(&command)) {
        return fmt::format("Withdraw {}? Its link will stop working.", unpublish->game);
    }
    const app::Editor* editor = visitor.editor();
    const bool isLost = editor != nullptr && editor->file() == nullptr && editor->isUnsaved() &&
                        (editor->trouble() || whyNoAuthor(visitor, visitor.app().policy()));
    return isLost && std::holds_alternative<app::Leave>(command)
               ? "This draft is not kept. Leave, and lose it?"
               : "";
}

}  // namespace

std::string whyKeyDoesNothing(Key key, const std::function<bool(Key)>& works) {
    if (key == Key::Malformed) {
        return std::string{kNotUtf8};
    }
    const std::string name = nameOfKey(key);
    if (isPrintableAscii(codePoint(key))) {
        const std::string typed{static_cast<char>(codePoint(key))};
        const std::string other = lowered(typed) == typed ? uppered(typed) : lowered(typed);
        if (other != typed && works(keyOf(other.front()))) {
            return fmt::format("{} does nothing here, but {} does. Check Caps Lock.", name, quote(other));
        }
    } else if (isPrintable(codePoint(key))) {
        return name + " does nothing here. Check your keyboard's layout, or use the arrows.";
    }
    return name + " does nothing here. The keys are below.";
}

std::string_view whyCannotMove(const app::Visitor& visitor) {
    const rooms::Room& room = *visitor.room();
    const match::State state = room.run()->match().standing(visitor.seat().value_or(0)).state;
    switch (room.run()->isInLeadIn() ? match::State::Ready : state) {
        case match::State::Ready: return "You can move once the countdown is over.";
        case match::State::Dead:
            return room.rules().revivesDead
                       ? "You are dead, and will be back in a moment."
                       : "You are dead, so you cannot move. A seat's digit follows that player.";
        case match::State::Finished: return "You have finished. A seat's digit follows that player.";
        case match::State::Out: return "You are out, so you cannot move. A seat's digit follows that player.";
        default: return "";
    }
}

std::string questionBefore(const app::Command& command, const app::Visitor& visitor) {
    if (std::holds_alternative<app::LogOut>(command)) {
        return "Log out? To come back you need your key, or a link from another device.";
    }
    if (const auto* revoke = std::get_if<app::RevokeKey>(&command)) {
        return fmt::format("Withdraw key {}, and log out whoever uses it?", revoke->number);
    }
    if (std::string question = questionBeforeLosingWork(command, visitor); !question.empty()) {
        return question;
    }
    if (visitor.replay() != nullptr || visitor.editor() != nullptr) {
        return "";
    }
    if (std::holds_alternative<app::AskHint>(command) && visitor.isPlaying()) {
        const std::string today = visitor.app().today();
        const bool isFirstInPuzzle =
            app::dayOfPuzzle(visitor.room()->namedGame()) == today && !visitor.player().hadHelpOn(today);
        return isFirstInPuzzle ? "After a hint, no run of yours in today's puzzle is ranked. Take it?" : "";
    }
    const auto* restart = std::get_if<app::Restart>(&command);
    const bool restarts = restart != nullptr && !restart->onlyLevel;
    // Quitting keeps a local game, to be continued.
    const bool leaves =
        std::holds_alternative<app::Leave>(command) ||
        (std::holds_alternative<app::Quit>(command) && !visitor.app().has(app::Needs::LocalStore));
    if (visitor.solo() == nullptr) {
        return leaves && visitor.isPlaying() ? "Leave this game, and give up your seat?" : "";
    }
    const long long cleared = leaves || restarts ? levelsAtStake(*visitor.solo()) : 0;
    return cleared == 0 ? ""
                        : fmt::format("{} this game, and lose the {} that you have cleared?",
                                      leaves ? "Leave" : "Restart", counted(cleared, "level"));
}

bool keepsSeat(const app::Visitor& visitor, CloseReason reason) {
    return visitor.room() != nullptr && visitor.app().has(app::Needs::Others) &&
           (visitor.room()->isUnderWay() || !visitor.room()->rules().isForOne()) &&
           (reason != CloseReason::Stopping || visitor.app().has(app::Needs::Store));
}

}  // namespace warren::ui
