#include <fmt/core.h>

#include "common/layout.hpp"
#include "common/unicode.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

// So that the preview still fits beside the menu.
constexpr int kLongestSummary = 28;

std::vector<Line> rowsOfNotice(const std::vector<std::string>& notice) {
    constexpr std::size_t kMostRows = 10;
    std::vector<Line> rows;
    for (const std::string& line : notice) {
        const std::vector<Line> more = line.empty() ? std::vector<Line>(1) : wrapped(line, Style::Yellow);
        rows.insert(rows.end(), more.begin(), more.end());
    }
    rows.resize(std::min(rows.size(), kMostRows));
    return rows;
}

Line welcomeOf(const app::SharedProgress& own, const game::Catalogue& games) {
    if (own.progress.games.empty()) {
        return lineOf("Welcome! Collect every item, in as few moves as you can. The fewest is par.");
    }
    return lineOf(
        describeTotal(own.marks.count(players::Mark::Won), own.marks.count(players::Mark::AtPar), games) +
            '.',
        Style::Green);
}

std::function<Preview()> explanation(const char* title, std::vector<std::string_view> text) {
    return [title, text = std::move(text)] {
        Preview preview{title, {}};
        for (const std::string_view line : text) {
            preview.text.push_back(lineOf(std::string{line}));
        }
        return preview;
    };
}

Preview previewOf(const game::NamedGame& entry, const players::GameProgress* progress) {
    const game::Game& game = *entry.game;
    Preview preview{entry.title(),
                    {lineOf(fmt::format("{}, {}", game.kind().name, game.description().size), Style::Dim)},
                    &game};
    if (progress != nullptr) {
        preview.text.push_back(lineOf(describe(progress, game), markOf(*progress).style));
    }
    return preview;
}

// A terminal's row is short, and leaves the rest to the preview. The page makes a card of the columns.
Line labelOf(const game::Catalogue& games, std::size_t place, const players::GameProgress* progress,
             bool isGraphical) {
    const game::NamedGame& entry = games.games()[place];
    const game::Difficulty difficulty = entry.game->description().heading.difficulty;
    const std::string text =
        isGraphical ? rowOf(games, place, Naming::LastPart) + ' '
                    : fmt::format("{}  {:8}  ",
                                  padded(entry.name.substr(entry.folder().size()), games.widestLastPart()),
                                  difficulty == game::Difficulty::Unrated ? "" : nameOf(difficulty));
    return progress != nullptr ? Line{{text}, markOf(*progress)} : lineOf(text);
}

}  // namespace

std::shared_ptr<Screen> Pages::homeScreen() {
    const Page page = [this] { return home(); };
    return navigator_->offersQuit() ? menuScreen(page, "quit", [this] { navigator_->run(app::Quit{}); })
                                    : menuScreen(page, "", nullptr);
}

void Pages::readForHome() {
    if (!visitor().progress().isLoaded) {
        navigator_->request(app::ListProgress{}, [](const app::Reply& /*reply*/) {});
    } else if (!savedGames_ && visitor().offers(app::ListSaved::kAvailable)) {
        savedGames_.emplace();  // So that a refusal is shown once, and not asked for again.
        navigator_->request(app::ListSaved{}, [this](const app::Reply& reply) {
            savedGames_ = std::get<app::Listings>(reply);
        });
    }
}

Menu Pages::home() {
    const app::App& app = visitor().app();
    const app::SharedProgress& shared = visitor().progress();
    const players::Progress& progress = shared.progress;
    const bool hasOthers = app.has(app::Needs::Others);
    Menu menu{hasOthers ? "Warren: choose a game, " + visitor().player().name : "Warren: choose a game"};
    std::vector<Line> pinned = rowsOfNotice(app.policy().notice);
    // A host's own words are welcome enough.
    if (pinned.empty() || !progress.games.empty()) {
        pinned.insert(pinned.begin(), welcomeOf(shared, app.catalogue()));
    }
    menu.pin(std::move(pinned));
    const std::optional<std::size_t> next = shared.marks.next(app.catalogue(), progress.lastGame);
    // On a phone the list of games starts out of sight.
    const bool nextIsFirst = next && navigator_->isGraphical();
    if (nextIsFirst) {
        const Menu::Row row = homeRow(*next);
        menu.addChoice(
            (progress.games.empty() ? "Start here: " : "Next game: ") + app.catalogue().games()[*next].name,
            row.choice, row.preview);
    }
    if (hasOthers) {
        addPage(menu, "Play together: host, join, chat...", [this] { return together(); });
        addCommand(menu, "Play now: versus, with whoever is here", app::PlayNow{});
        addPage(menu,
                visitor().player().account != 0 ? "Your name and devices..."
                                                : "Your name: choose, claim or log in...",
                [this] { return ownName(); });
    } else {
        addPage(menu, "Play with computer players...", [this] { return modes(); });
    }
    if (visitor().offers(app::ListPublished::kAvailable)) {
        menu.addChoice("Made by players...", [this] { openPublished({}, false); });
    }
    if (hasOthers) {
        addPage(menu, "Make a level...", [this] { return making(); });
    }
    addPage(menu, "Scores, replays and practice...", [this] { return history(); });
    addPuzzles(menu, progress);

    const std::vector<storage::Listing> saved = savedGames_.value_or(std::vector<storage::Listing>{});
    if (!nextIsFirst) {
        // With every game at par, the ladder is left.
        const int start = next ? static_cast<int>(*next) : -1;
        menu.startHere(saved.empty() ? start : 0);
    }
    for (const storage::Listing& game : saved) {
        menu.addChoice(
            "Continue: " + std::string{clipped(game.summary, kLongestSummary)},
            [this, code = game.id] { navigator_->run(app::ContinueSaved{code}); },
            [game] { return Preview{game.summary, {lineOf("Saved on " + dayOf(game.date))}}; });
    }
    setGames(menu, match::Mode::Solo, [this](std::size_t place) { return homeRow(place); });
    return menu;
}

Menu::Row Pages::homeRow(std::size_t place) {
    const game::Catalogue& games = visitor().app().catalogue();
    const game::NamedGame& entry = games.games()[place];
    const players::GameProgress* own = visitor().progress().progress.find(entry.game->version());
    return {labelOf(games, place, own, navigator_->isGraphical()),
            [this, &entry] { navigator_->run(app::OpenRoom{entry.name, match::Mode::Solo, wantsPrivacy_}); },
            [&entry, own] { return previewOf(entry, own); }};
}

void Pages::addPuzzles(Menu& menu, const players::Progress& progress) {
    const players::Day today = visitor().app().day();
    const int streak = progress.streakOn(today);
    const std::string ifUnsolved =
        streak > 0 ? fmt::format("keep your {}-day streak", streak) : "a new one each day";
    menu.addChoice(
        "Today's puzzle: " +
            (progress.days.contains(today) ? fmt::format("solved, {}-day streak", streak) : ifUnsolved),
        [this] { navigator_->run(app::PlayDaily{}); },
        explanation("One puzzle a day, the same for all",
                    {"Solve it each day for a streak.", "The next comes at midnight UTC."}));
    menu.addChoice(
        fmt::format("Endless ladder: rung {}", progress.placeOnLadder().rung),
        [this] { navigator_->run(app::PlayLadder{wantsPrivacy_}); },
        explanation("A new puzzle every time",
                    {"Win near par, and you climb.", "Struggle, and the next is easier."}));
}

}  // namespace warren::ui
