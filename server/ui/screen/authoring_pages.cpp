#include <fmt/core.h>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/game/kind.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/editor.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

using Order = storage::PublishedPage::Order;

bool hasMode(std::string_view kindName, match::Mode mode) {
    const game::GameKinds kinds = game::builtInKinds();
    const auto kind = std::ranges::find(kinds, kindName, &game::GameKind::name);
    return mode == match::Mode::Race ||
           (kind != kinds.end() && (mode == match::Mode::Coop ? (*kind)->coop : (*kind)->versus) != nullptr);
}

std::function<Preview()> previewOf(const storage::Publication& about, const std::string& title) {
    if (!about.preview) {
        return nullptr;
    }
    return [title, game = about.preview] { return Preview{title, {}, game.get()}; };
}

}  // namespace

Menu Pages::making() {
    Menu menu{"Make a level"};
    menu.pin({lineOf("Draw it, and the solver finds its par as you go."), lineOf(howDraftIsKept(visitor()))});
    for (const std::string& kind : game::editedKinds()) {
        addCommand(menu, fmt::format("A new game of {}", kind), app::Edit{kind});
    }
    addPage(menu, "A copy of one of this server's games", [this] {
        Menu games{"Choose a game to copy"};
        addGames(games, match::Mode::Solo,
                 [this](const std::string& name) { navigator_->run(app::Edit{name}); });
        return games;
    });
    if (visitor().offers(app::ListDrafts::kAvailable) && visitor().player().hasShownKey) {
        menu.addChoice("My drafts", [this] { openDrafts(false); });
        menu.addChoice("Discard a draft", [this] { openDrafts(true); });
        menu.addChoice("My published games", [this] { openPublished({Order::Own}, false); });
    }
    return menu;
}

void Pages::openDrafts(bool discards) {
    navigator_->request(app::ListDrafts{}, [this, discards](const app::Reply& reply) {
        const auto drafts = std::get<storage::DraftList>(reply);
        // Whoever comes back from the editor must not find an old list.
        const auto choose = [this, discards](const std::string& code) {
            navigator_->pop();
            navigator_->run(discards ? app::Command{app::DiscardDraft{code}} : app::Edit{code});
        };
        open([drafts, discards, choose] {
            Menu menu{discards ? "Choose a draft to discard" : "My drafts"};
            for (const storage::DraftListing& draft : drafts) {
                menu.addChoice(rowOf(draft), [choose, code = draft.code] { choose(code); });
            }
            if (drafts.empty()) {
                menu.addText(lineOf(std::string{kNoDrafts}));
            }
            return menu;
        });
    });
}

void Pages::openPublished(const app::ListPublished& command, bool replaces) {
    navigator_->request(command, [this, replaces](const app::Reply& reply) {
        if (replaces) {
            navigator_->pop();
        }
        open([this, page = std::get<storage::PublishedPage>(reply)] { return publishedGames(page); });
    });
}

Menu Pages::publishedGames(const storage::PublishedPage& page) {
    Menu menu{headingOf(page)};
    const auto addLink = [&](std::string label, Order order, long long number) {
        menu.addChoice(std::move(label), [this, order, number] { openPublished({order, number}, true); });
    };
    const std::vector<std::string> rows = rowsOf(page);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const storage::Publication& about = page.games[index];
        menu.addChoice(
            rows[index], [this, about] { open([this, about] { return publishedGame(about); }); },
            previewOf(about, app::PublishedName::of(about.name).game));
    }
    menu.addText(lineOf(std::string{rows.empty() ? kNothingPublished : ""}));
    if (page.hasMore) {
        addLink("Next page", page.order, page.number + 1);
    }
    if (page.number > 1) {
        addLink("Previous page", page.order, page.number - 1);
    }
    if (page.order != Order::Own) {
        const bool isNewest = page.order == Order::Newest;
        addLink(isNewest ? "Show the most played" : "Show the newest",
                isNewest ? Order::MostPlayed : Order::Newest, 1);
        addQuestion<app::OpenRoom>(menu, "Play one by its name", "Its name, such as by/ann/maze");
    }
    return menu;
}

Menu Pages::publishedGame(const storage::Publication& about) {
    Menu menu{about.heading.title.empty() ? about.name : about.heading.title};
    menu.addText(wrapped(factsOf(about), Style::Plain));
    menu.addText(invitationTo(about, visitor().origin()));
    menu.addText(Line{});
    menu.addChoice(
        "Play",
        [this, name = about.name] { navigator_->run(app::OpenRoom{name, match::Mode::Solo, wantsPrivacy_}); },
        previewOf(about, ""));
    for (const match::Mode mode : match::kSharedModes) {
        if (hasMode(about.kind, mode)) {
            addCommand(menu, fmt::format("Host a room for {}", nameOf(mode)),
                       app::OpenRoom{about.name, mode, wantsPrivacy_});
        }
    }
    menu.addChoice("Scores, and ghosts to race", [this, name = about.name] { openScores(name); });
    const bool isOwn = about.author == visitor().player().account;
    addCommand(menu, isOwn ? "Make a new version in the editor" : "Open a copy in the editor",
               app::Edit{about.name});
    if (isOwn) {
        addCommand(menu, "Withdraw it", app::Unpublish{about.name});
    }
    return menu;
}

void Pages::openPublication(const storage::Publication& about) {
    open([this, about] {
        Menu menu{"Published as " + about.name};
        menu.addText(wrapped(factsOf(about), Style::Plain));
        menu.addText(invitationTo(about, visitor().origin()));
        menu.addText(Line{});
        menu.addChoice("Done", [this] { navigator_->pop(); });
        return menu;
    });
}

}  // namespace warren::ui
