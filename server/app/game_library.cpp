#include "server/app/game_library.hpp"

#include <utility>
#include "common/text.hpp"
#include "server/game/generate.hpp"
#include "server/game/load.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {

void GameLibrary::replace(game::Catalogue catalogue) {
    GameList old = std::exchange(catalogue_, std::make_shared<const game::Catalogue>(std::move(catalogue)));
    for (const game::NamedGame& entry : old->games()) {
        if (entry.game.use_count() > 1) {
            keeper_.keep(entry.game);
        }
    }
    levels_.clear();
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

void GameLibrary::findByName(Session& session, std::string_view name, bool isToPlay,
                             const Next<game::NamedGame>& next) {
    if (isPublished(name)) {
        findPublished(
            session, name, [this, &session, isToPlay, next](const storage::PublishedGame& published) {
                if (const players::Player& player = session.player(); isToPlay) {
                    store_->published().notePlayer(published.about.name, player.account != 0
                                                                             ? std::to_string(player.account)
                                                                             : player.address);
                }
                next({published.about.name, published.game, !published.about.isListed});
            });
        return;
    }
    game::NamedGame found;
    try {
        found = catalogue_->find(name);
    } catch (const Refusal&) {
        if (const std::optional<LadderPuzzle> puzzle = LadderPuzzle::named(name); puzzle && isToPlay) {
            make(session, *puzzle, [next](const MadePuzzle& made) { next(made.game); });
            return;
        }
        if (!isDailyName(name)) {
            throw;
        }
        const std::string low = lowered(name);
        const std::string today = dayOf(calendar_());
        const std::string day = low == "daily" ? today : low.substr(kDailyPrefix.size());
        findPuzzle(session, day, isToPlay && day == today, next);
        return;
    }
    next(found);
}

bool GameLibrary::isPublished(std::string_view name) const {
    return lowered(name).starts_with(PublishedName::kPrefix) && !catalogue_->hasName(name);
}

void GameLibrary::findPublished(Session& session, std::string_view name,
                                const Next<storage::PublishedGame>& next) {
    using Found = std::optional<storage::PublishedGame>;
    const auto use = [this, &session, typed = std::string{name}, next](const Found& found) {
        if (found) {
            keeper_.keep(found->game);
        }
        if (!found || !found->about.isListed) {
            guesses_.check(session.payer());
        }
        if (!found) {
            guesses_.noteWrong(session.payer());
            throw Refusal{Reason::NotPublished, {typed}};
        }
        next(*found);
    };
    store_->published().find(std::string{name}, session.await<Found>(use));
}

void GameLibrary::findOrMakeDaily(Session& session, const Next<game::NamedGame>& next) {
    findPuzzle(session, dayOf(calendar_()), true, next);
}

void GameLibrary::make(Session& session, const LadderPuzzle& puzzle, const Next<MadePuzzle>& next) {
    if (!budgets_->mayUseSolver(session)) {
        budgets_->awaitSolver(session, [this, &session, puzzle, next] { make(session, puzzle, next); });
        return;
    }
    budgets_->chargeNewGame(session);
    const auto generate = [puzzle](const std::stop_token& /*stop*/) {
        game::GeneratedGame made = game::generateRung(puzzle.rung, seedFrom(puzzle.code));
        return MadePuzzle{{puzzle.name(), game::loadFiles(std::move(made.files))}, made.par};
    };
    worker_->compute(Worker::Lane::Advice, budgets_->solverJobOf(session), generate,
                     session.await(next, Session::Wait::Solver));
    session.reply(Thinking{});
}

game::NamedGame GameLibrary::levelOf(const game::NamedGame& whole, std::size_t level) {
    std::weak_ptr<const game::Game>& known = levels_[{whole.game->version(), level}];
    storage::GamePointer game = known.lock();
    if (!game) {
        known = game = whole.game->level(level);
    }
    if (!game) {
        throw Refusal{Reason::NoLevels, {whole.name}};
    }
    keeper_.keep(game);
    return {SingleLevel{whole.name, level}.name(), game};
}

void GameLibrary::findPuzzle(Session& session, const std::string& day, bool makesIfNone,
                             const Next<game::NamedGame>& next) {
    const auto use = [this, &session, day, makesIfNone, next](const storage::GamePointer& game) {
        if (!game && !makesIfNone) {
            throw Refusal{Reason::NoSuchPuzzle};
        }
        if (game && makesIfNone) {
            puzzle_ = game;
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
    const auto generate = [seed = hasSecretPuzzles_ ? store_->puzzles().seedFor(day)
                                                    : seedFrom(day)](const std::stop_token& /*stop*/) {
        const std::vector<std::string> kinds = game::generatedKinds();
        return game::loadFiles(
            generateGame(kinds[seed % kinds.size()], seed, game::Difficulty::Normal).files);
    };
    const auto store = [this, day](Result<storage::GamePointer> made) {
        const bool isMade = made.refusal() == nullptr;
        if (isMade) {
            puzzle_ = made.take();
            store_->puzzles().add(day, puzzle_);
        }
        for (const auto entry = making_.extract(day); const Callback<bool>& done : entry.mapped()) {
            telling_.add([=] { isMade ? done(true) : done(Refusal{Reason::PuzzleNotMade}); });
        }
        telling_.run();
    };
    worker_->compute<storage::GamePointer>(Worker::Lane::Advice, {}, generate, {jobsCancelled_, store});
}

}  // namespace warren::app
