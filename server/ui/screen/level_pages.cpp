#include <fmt/core.h>

#include <numeric>

#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

// Every row of a list of levels is a choice. A longer campaign's later levels can still be typed.
std::span<const int> firstRows(std::size_t count) {
    static const auto kRows = [] {
        std::array<int, 1000> rows{};
        std::iota(rows.begin(), rows.end(), 0);
        return rows;
    }();
    return std::span{kRows}.first(std::min(count, kRows.size()));
}

}  // namespace

void Pages::openClearedLevel(long long moves) {
    const std::size_t cleared = visitor().solo()->play().level();
    const Page page = [this, moves, cleared] {
        const game::NamedGame& game = visitor().room()->namedGame();
        const auto* pars = visitor().parsOf(game);
        const game::Solution best = pars != nullptr ? pars->at(cleared - 1) : game::Solution{};
        Menu menu{fmt::format("Level {} of {} cleared", cleared, game.game->description().levels)};
        const std::string_view unit = game.game->kind().unit;
        menu.addText(lineOf(comparedWithPar(moves, best, unit) + (moves == best.cost ? "!" : "."),
                            moves == best.cost ? Style::Green | Style::Bold : Style::Yellow));
        if (cleared > 1 && pars != nullptr) {
            const game::Solution total =
                game::totalOf({pars->begin(), pars->begin() + static_cast<std::ptrdiff_t>(cleared)});
            menu.addText(lineOf(fmt::format(
                "So far {}.", comparedWithPar(visitor().solo()->play().state().moves, total, unit))));
        }
        menu.addText(Line{});
        menu.addChoice(fmt::format("Go on to level {}", cleared + 1), [this] { navigator_->pop(); });
        if (campaignOf(visitor()) != nullptr) {
            menu.addChoice("Practise a level...", [this] { openLevels(); });
        }
        addCommand(menu, "Leave this game", app::Leave{});
        return menu;
    };
    navigator_->push(menuScreen(page, "go on", [this] { navigator_->pop(); }));
}

void Pages::openLevels() {
    open([this, version = campaignOf(visitor())->game->version()] { return levels(version); });
}

Menu Pages::campaigns() {
    constexpr std::size_t kMostListed = 100;
    const game::Catalogue& games = visitor().app().catalogue();
    const app::GameMarks& marks = visitor().progress().marks;
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < games.games().size() && places.size() < kMostListed; ++place) {
        if (marks.at(place) != players::Mark::NotTried &&
            games.games()[place].game->description().levels > 1) {
            places.push_back(place);
        }
    }
    Menu menu{"Practise: choose a game"};
    for (const std::size_t place : places) {
        addPage(menu, rowOf(games, place, Naming::LastPart),
                [this, version = games.games()[place].game->version()] { return levels(version); });
    }
    if (places.empty()) {
        menu.addText(lineOf("Play a game of several levels first. Each that you reach can be practised."));
    }
    return menu;
}

Menu Pages::levels(const std::string& version) {
    const game::NamedGame* listed = visitor().app().catalogue().findVersion(version);
    if (listed == nullptr) {
        return Menu{"That game is no longer here."};
    }
    const game::NamedGame& whole = *listed;
    Menu menu{"Practise a level of " + whole.title()};
    const auto rowAt = [this, &whole, pars = visitor().parsOf(whole)](int index) -> Menu::Row {
        const game::Solution best =
            pars != nullptr ? pars->at(static_cast<std::size_t>(index)) : game::Solution{};
        const std::string par = best.wins() ? fmt::format(": {} {}", nameOfTarget(best), best.cost) : "";
        return {lineOf(fmt::format("Level {}{}", index + 1, par)),
                [this, &whole, index] { practise({whole.name, index + 1, wantsPrivacy_}); }};
    };
    const std::span<const int> rows =
        firstRows(levelsReached(*whole.game, visitor().progress().progress, visitor()));
    menu.startHere(static_cast<int>(rows.size()) - 1);
    menu.setList({static_cast<int>(rows.size()), rows, rowAt});
    return menu;
}

void Pages::practise(const app::Practise& command) {
    if (!visitor().isPlaying()) {
        navigator_->run(command);
        return;
    }
    navigator_->confirm("Leave this game, and practise that level?", [this, command] {
        const auto leave = [this] { navigator_->request(app::Leave{}, [](const app::Reply& /*reply*/) {}); };
        leave();
        // A game that was played on from a review leads back to it.
        if (visitor().replay() != nullptr) {
            leave();
        }
        navigator_->run(command);
    });
}

const game::NamedGame* campaignOf(const app::Visitor& visitor) {
    const game::Catalogue& games = visitor.app().catalogue();
    const game::NamedGame& played = visitor.room()->namedGame();
    if (const std::optional<app::SingleLevel> practice = app::SingleLevel::named(played.name)) {
        return games.findExactly(practice->game);
    }
    const bool isCampaign = played.game->description().levels > 1 && visitor.app().isListed(played);
    return isCampaign ? games.findVersion(played.game->version()) : nullptr;
}

}  // namespace warren::ui
