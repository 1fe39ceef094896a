#include "server/app/game_library.hpp"

#include "common/text.hpp"
#include "server/game/generate.hpp"
#include "server/game/load.hpp"

namespace warren::app {
namespace {

constexpr std::string_view kDailyPrefix = "daily-";

void refuseMissingPuzzle() {
    throw Refusal{Reason::NoSuchPuzzle};
}

}  // namespace

std::string dayOfPuzzle(const game::NamedGame& game) {
    const bool isPuzzle = game.name.starts_with(kDailyPrefix) &&
                          game.name.size() == std::string_view{"daily-2026-12-25"}.size();
    return isPuzzle ? game.name.substr(kDailyPrefix.size()) : "";
}

void GameLibrary::find(Session& session, std::string_view name, const Next& next) {
    game::NamedGame found;
    try {
        found = catalogue_.find(name);
    } catch (const Refusal&) {
        const std::string low = lowered(name);
        if (!store_->keepsData() || (low != "daily" && !low.starts_with(kDailyPrefix))) {
            throw;
        }
        findPuzzle(session, low == "daily" ? dayOf(calendar_()) : low.substr(kDailyPrefix.size()), next,
                   refuseMissingPuzzle);
        return;
    }
    next(found);
}

void GameLibrary::findOrMakeDaily(Session& session, const Next& next) {
    const std::string day = dayOf(calendar_());
    findPuzzle(session, day, next, [this, &session, day, next] { makePuzzle(session, day, next); });
}

void GameLibrary::findPuzzle(Session& session, const std::string& day, const Next& next,
                             const std::function<void()>& ifNone) {
    store_->puzzles().find(day, session.await<storage::GamePointer>([=](const storage::GamePointer& game) {
        if (game) {
            next({std::string{kDailyPrefix} + day, game});
        } else {
            ifNone();
        }
    }));
}

void GameLibrary::makePuzzle(Session& session, const std::string& day, const Next& next) {
    const auto make = [seed = store_->puzzles().seedFor(day)](const std::stop_token& /*stop*/) {
        const std::vector<std::string> kinds = game::generatedKinds();
        return game::loadFiles(
            generateGame(kinds[seed % kinds.size()], seed, game::Difficulty::Normal).files);
    };
    session.think<storage::GamePointer>(*worker_, make,
                                        [this, &session, day, next](const storage::GamePointer& made) {
                                            if (!made) {
                                                throw Refusal{Reason::PuzzleNotMade};
                                            }
                                            // It is read back, since another process may have stored that
                                            // day's first.
                                            store_->puzzles().add(day, made);
                                            findPuzzle(session, day, next, refuseMissingPuzzle);
                                        });
}

}  // namespace warren::app
