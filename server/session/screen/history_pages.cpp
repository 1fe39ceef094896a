#include <fmt/core.h>

#include <algorithm>

#include "server/session/scores.hpp"
#include "server/session/screen/pages.hpp"

namespace warren::session {
namespace {

constexpr int kMostRunsOnPage = 50;
constexpr int kMostGamesToContinue = 5;

}  // namespace

// A page that reads the store does so once, when it is opened, and not for each key.

void Pages::addContinueChoices(Menu& menu) {
    Archive* archive = session_->hub().archive();
    if (archive == nullptr || session_->hub().isOnline()) {
        return;
    }
    try {
        if (!savedGames_) {
            savedGames_ = archive->store().roomsTouchedBefore(Date::max(), kMostGamesToContinue);
            std::erase_if(*savedGames_, [&](const SavedRoom& saved) {
                const bool isFree = archive->store().claim(saved.code);
                archive->store().release(saved.code);
                return !isFree;
            });
        }
        for (const SavedRoom& saved : *savedGames_) {
            addCommand(menu, fmt::format("Continue: {} ({})", saved.summary, dayOf(saved.touched)),
                       "continue " + saved.code);
        }
    } catch (const StoreError& error) {
        menu.addText(lineOf(error.what(), Style::Red));
    }
}

Menu Pages::history() {
    Menu menu{"Today's puzzle, scores and replays"};
    addCommand(menu, "Play today's puzzle", "daily");
    menu.addChoice("Today's scores", [this] { openScores("daily"); });
    addPage(menu, "Scores, and ghosts to race", [this] { return gamesWithScores(); });
    menu.addChoice("Recent runs", [this] { openRecentRuns(); });
    addQuestion(menu, "Replay by code", "The run's code", "replay");
    return menu;
}

Menu Pages::gamesWithScores() {
    Menu menu{"Scores: choose a game"};
    addGames(menu, Mode::Solo, [this](const std::string& name) { openScores(name); });
    return menu;
}

void Pages::openScores(const std::string& gameName) {
    const game::NamedGame game = gameCalled(session_->hub(), gameName);
    navigator_->open([this, game, rows = scoreTable(archiveOf(session_->hub()), game)] {
        Menu menu{scoreHeading(session_->hub(), game)};
        for (const ScoreRow& row : rows) {
            if (row.run.empty()) {
                menu.addText(lineOf("  " + row.text));
            } else {
                addCommand(menu, row.text, "replay " + row.run);
            }
        }
        menu.addText(lineOf(rows.empty() ? "Nobody has won it yet." : ""));
        if (std::ranges::any_of(rows, [](const ScoreRow& row) { return !row.run.empty(); })) {
            addCommand(menu, "Race the best run's ghost", "ghost " + game.name);
        }
        return menu;
    });
}

void Pages::openRecentRuns() {
    const Archive& archive = archiveOf(session_->hub());
    navigator_->open([this, runs = archive.store().runsShownAt(archive.today(), kMostRunsOnPage)] {
        Menu menu{runs.empty() ? "No run has been finished yet." : "Recent runs"};
        for (const SavedRun& run : runs) {
            addCommand(menu, fmt::format("{}  {}", run.id, run.summary), "replay " + run.id);
        }
        return menu;
    });
}

}  // namespace warren::session
