#include "server/ui/screen/editor/editor_actions.hpp"

#include <fmt/core.h>

#include <limits>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/ui/wording/editor.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

void EditorActions::attempt(const std::function<std::string()>& step) const {
    try {
        if (const std::string said = step(); !said.empty()) {
            navigator_->explain(said);
        }
    } catch (const Refusal& refusal) {
        navigator_->refuse(refusal);
    }
}

void EditorActions::run(const game::Operation& operation) const {
    const auto apply = [*this, operation](std::string_view answer) {
        std::string said;
        editor().change([&](game::Draft& draft, game::Place& cursor) {
            if (!operation.question.empty() && answer == operation.value) {
                return false;
            }
            said = operation.apply(draft, cursor, answer);
            return true;
        });
        return said;
    };
    if (operation.question.empty()) {
        attempt([&apply] { return apply(""); });
    } else {
        navigator_->askForText(operation.question, operation.value, apply);
    }
}

void EditorActions::setBudgetFromPar() const {
    const game::Analysis* analysis = editor().solver().analysis();
    if (analysis != nullptr && analysis->solution.wins()) {
        setBudget(analysis->solution.cost);
    } else {
        navigator_->explain(editor().solver().isThinking()
                                ? "The solver is still thinking. Try again in a moment."
                                : "There is no par until the level can be won.");
    }
}

void EditorActions::changeBudget(int by) const {
    setBudget(static_cast<long long>(editor().draft().budget(editor().cursor().level).value_or(0)) + by);
}

void EditorActions::setBudget(long long moves) const {
    attempt([this, moves] {
        const auto wanted =
            static_cast<int>(std::clamp<long long>(moves, 1, std::numeric_limits<int>::max()));
        editor().change([wanted](game::Draft& draft, const game::Place& cursor) {
            const bool isNew = draft.budget(cursor.level) != wanted;
            draft.setBudget(cursor.level, wanted);
            return isNew;
        });
        return fmt::format(
            "The budget is {}. {}", counted(wanted, "move"),
            navigator_->isGraphical() ? "The menu sets any other." : "+ and - change it by one.");
    });
}

void EditorActions::test(std::size_t bots) const {
    // A second command would cancel it.
    if (navigator_->visitor().awaitsSolver()) {
        navigator_->explain("Your game is being published. Try again in a moment.");
        return;
    }
    navigator_->request(app::TestDraft{bots},
                        [*this](const app::Reply& /*reply*/) { navigator_->push(pages_->testScreen()); });
}

void EditorActions::askForRivals() const {
    navigator_->askForText("How many computer players, 1 to 7", "3", [*this](std::string_view answer) {
        const std::size_t bots = parseNumber<std::size_t>(answer).value_or(0);
        if (bots < 1 || bots >= match::kSeats) {
            game::refuseEdit("Give a number from 1 to 7.");
        }
        test(bots);
        return "";
    });
}

void EditorActions::publish(bool isUnlisted) const {
    attempt([this, isUnlisted] {
        const app::Visitor& visitor = navigator_->visitor();
        std::ignore = authorOf(visitor, visitor.app().policy());
        editor().draft().requireItems();
        const std::string& last = editor().saving().publishedAs;
        navigator_->ask(
            fmt::format("Publish as {}", app::PublishedName{visitor.player().name, "NAME"}.whole()),
            [isUnlisted](const std::string& name) { return app::Publish{gameNameFrom(name), !isUnlisted}; },
            last.empty() ? gameNameFrom(editor().draft().heading().title) : last);
        return "";
    });
}

void EditorActions::save(const std::function<void()>& next) const {
    attempt([&] {
        editor().draft().requireItems();
        if (const std::string changed = editor().file()->changedFile(editor().draft()); changed.empty()) {
            write(next);
        } else {
            pages_->open([*this, changed, next] { return conflict(changed, next); });
        }
        return "";
    });
}

void EditorActions::leave() const {
    if (editor().file() != nullptr && editor().isUnsaved()) {
        pages_->open([*this] { return unsaved(); });
    } else {
        navigator_->run(app::Leave{});
    }
}

void EditorActions::write(const std::function<void()>& next) const {
    editor().saveFile();
    navigator_->explain(fmt::format("Saved {}.", editor().file()->name()));
    next();
}

Menu EditorActions::conflict(const std::string& file, const std::function<void()>& next) const {
    Menu menu{"Not saved: a file has changed"};
    menu.addText(
        wrapped(fmt::format("Another program has changed {} since it was opened here.", file), Style::Plain));
    menu.addText(Line{});
    const auto add = [&](std::string label, const std::function<std::string()>& step) {
        menu.addChoice(std::move(label), [*this, step] {
            navigator_->pop();
            attempt(step);
        });
    };
    add("Back to drawing", [] { return ""; });
    add("Load the changed file; undo brings my version back", [*this] {
        editor().reloadFile();
        return "This is the file as it is now. Undo brings your version back.";
    });
    add("Save mine over it", [*this, next] {
        write(next);
        return "";
    });
    return menu;
}

Menu EditorActions::unsaved() const {
    Menu menu{fmt::format("{} has changes that are not saved", editor().file()->name())};
    const auto quit = [*this] { navigator_->run(app::Leave{}); };
    menu.addChoice("Save and quit", [*this, quit] {
        navigator_->pop();
        save(quit);
    });
    for (const bool keeps : {true, false}) {
        menu.addChoice(keeps ? "Quit, and keep them for next time" : "Quit, and throw them away",
                       [*this, quit, keeps] {
                           attempt([&] {
                               game::DraftFile& file = *editor().file();
                               file.keepUnsaved(keeps ? editor().saving().draft : file.saved());
                               quit();
                               return "";
                           });
                       });
    }
    return menu;
}

}  // namespace warren::ui
