#include <algorithm>

#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

Menu Pages::history() {
    Menu menu{"Scores, replays and practice"};
    addCommand(menu, "Review my last game", app::ReviewRun{"", true});
    addPage(menu, "Practise a level", [this] { return campaigns(); });
    if (!visitor().offers(app::ListScores::kAvailable)) {
        return menu;
    }
    menu.addChoice("Today's scores", [this] { openScores("daily"); });
    addPage(menu, "Scores, and ghosts to race", [this] {
        Menu games{"Scores: choose a game"};
        addGames(games, match::Mode::Solo, [this](const std::string& name) { openScores(name); });
        return games;
    });
    menu.addChoice("Recent runs", [this] { openRecentRuns(); });
    addQuestion<app::WatchRun>(menu, "Replay by code", "The run's code");
    addQuestion<app::ReviewRun, true>(menu, "Review by code", "The run's code");
    addQuestion<app::RaceGhost>(menu, "Race a friend's ghost", "The run's code");
    return menu;
}

Menu Pages::scores(const app::ScoreTable& table) {
    Menu menu{headingOf(table, visitor())};
    for (std::size_t i = 0; i < table.scores.size(); ++i) {
        if (const std::string_view heading = headingBefore(table, i); !heading.empty()) {
            menu.addText(lineOf(std::string{heading}, Style::Bold));
        }
        if (table.scores[i].runId.empty()) {
            menu.addText(lineOf("  " + rowOf(table, i)));
        } else {
            addCommand(menu, rowOf(table, i), app::WatchRun{table.scores[i].runId});
        }
    }
    menu.addText(lineOf(std::string{table.scores.empty() ? kNoScores : ""}));
    if (!std::ranges::all_of(table.scores, &std::string::empty, &storage::Score::runId)) {
        addCommand(menu, "Race the best run's ghost", app::RaceGhost{table.game.name});
    }
    return menu;
}

void Pages::openScores(const std::string& game) {
    navigator_->request(app::ListScores{game}, [this](const app::Reply& reply) {
        open([this, table = std::get<app::ScoreTable>(reply)] { return scores(table); });
    });
}

void Pages::openRecentRuns() {
    constexpr int kMostOnPage = 50;
    navigator_->request(app::ListRuns{kMostOnPage}, [this](const app::Reply& reply) {
        open([this, runs = std::get<app::Listings>(reply)] {
            Menu menu{std::string{runs.empty() ? kNoRuns : "Recent runs"}};
            for (const storage::Listing& run : runs) {
                addCommand(menu, run.id + "  " + run.summary, app::WatchRun{run.id});
            }
            return menu;
        });
    });
}

}  // namespace warren::ui
