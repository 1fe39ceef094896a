#include "server/app/game_library.hpp"

#include <utility>
#include "common/text.hpp"
#include "server/game/generate.hpp"
#include "server/game/load.hpp"

namespace warren::app {
namespace {

constexpr std::string_view kDailyPrefix = "daily-";

}  // namespace

std::string dayOfPuzzle(const game::NamedGame& game) {
    const bool isPuzzle = game.name.starts_with(kDailyPrefix) &&
                          game.name.size() == std::string_view{"daily-2026-12-25"}.size();
    return isPuzzle ? game.name.substr(kDailyPrefix.size()) : "";
}

void GameLibrary::replace(game::Catalogue catalogue) {
    GameList old = std::exchange(catalogue_, std::make_shared<const game::Catalogue>(std::move(catalogue)));
    for (const game::NamedGame& entry : old->games()) {
        if (entry.game.use_count() > 1) {
            keeper_.keep(entry.game);
        }
    }
    worker_->discard(std::move(old));
}

void GameLibrary::noteLoaded(const game::NamedGame& game) {
    if (!catalogue_->contains(game)) {
        keeper_.keep(game.game);
    }
}

void GameLibrary::find(Session& session, std::string_view name, const Next<game::NamedGame>& next) {
    findByName(session, name, false, next);
}

void GameLibrary::findToPlay(Session& session, std::string_view name, const Next<game::NamedGame>& next) {
    findByName(session, name, true, next);
}

void GameLibrary::findByName(Session& session, std::string_view name, bool makesTodays,
                             const Next<game::NamedGame>& next) {
    game::NamedGame found;
    try {
        found = catalogue_->find(name);
    } catch (const Refusal&) {
        const std::string low = lowered(name);
        if (!store_->keepsData() || (low != "daily" && !low.starts_with(kDailyPrefix))) {
            throw;
        }
        const std::string today = dayOf(calendar_());
        const std::string day = low == "daily" ? today : low.substr(kDailyPrefix.size());
        findPuzzle(session, day, makesTodays && day == today, next);
        return;
    }
    next(found);
}

void GameLibrary::findOrMakeDaily(Session& session, const Next<game::NamedGame>& next) {
    findPuzzle(session, dayOf(calendar_()), true, next);
}

void GameLibrary::findPuzzle(Session& session, const std::string& day, bool makesIfNone,
                             const Next<game::NamedGame>& next) {
    const auto use = [this, &session, day, makesIfNone, next](const storage::GamePointer& game) {
        if (!game && !makesIfNone) {
            throw Refusal{Reason::NoSuchPuzzle};
        }
        game ? next({std::string{kDailyPrefix} + day, game}) : makePuzzle(session, day, next);
    };
    store_->puzzles().find(day, session.await<storage::GamePointer>(use));
}

void GameLibrary::makePuzzle(Session& session, const std::string& day, const Next<game::NamedGame>& next) {
    // It is read back, since another process may have stored that day's first.
    const auto read = [this, &session, day, next](bool /*isMade*/) { findPuzzle(session, day, false, next); };
    std::vector<Callback<bool>>& waiting = making_[day];
    waiting.push_back(session.await<bool>(read, Session::Wait::Solver));
    const bool isFirst = waiting.size() == 1;
    session.reply(Thinking{});
    if (!isFirst) {
        return;
    }
    const auto make = [seed = store_->puzzles().seedFor(day)](const std::stop_token& /*stop*/) {
        const std::vector<std::string> kinds = game::generatedKinds();
        return game::loadFiles(
            generateGame(kinds[seed % kinds.size()], seed, game::Difficulty::Normal).files);
    };
    const auto store = [this, day](Result<storage::GamePointer> made) {
        const bool isMade = made.refusal() == nullptr;
        if (isMade) {
            store_->puzzles().add(day, made.take());
        }
        for (const auto entry = making_.extract(day); const Callback<bool>& done : entry.mapped()) {
            telling_.add([=] { isMade ? done(true) : done(Refusal{Reason::PuzzleNotMade}); });
        }
        telling_.run();
    };
    worker_->compute<storage::GamePointer>(Worker::Lane::Advice, {}, make, {jobsCancelled_, store});
}

}  // namespace warren::app
