#include "server/app/training.hpp"

#include <algorithm>

namespace warren::app {

void Training::handle(Session& session, const PlayLadder& command) {
    progress_->whenLoaded(session, [this, &session, command] {
        const players::Ladder ladder = progress_->of(session).progress.ladder.value_or(players::Ladder{});
        games_->make(session, LadderPuzzle::fresh(ladder.rung),
                     [this, &session, command, ladder](const MadePuzzle& made) {
                         progress_->add(session, {.ladder = players::Ladder{ladder.rung, ladder.highest,
                                                                            made.game.name, made.par}});
                         lobby_->open(session, made.game, match::Mode::Solo, command.isPrivate);
                     });
    });
}

void Training::handle(Session& session, const Practise& command) {
    progress_->whenLoaded(session, [this, &session, command] {
        const game::NamedGame& whole = games_->catalogue()->find(command.game);
        const auto levels = static_cast<long long>(whole.game->description().levels);
        const auto reached =
            static_cast<long long>(levelsReached(*whole.game, progress_->of(session).progress, session));
        if (levels == 1) {
            throw Refusal{Reason::NoLevels, {whole.name}};
        }
        if (command.level < 1 || command.level > levels) {
            throw Refusal{Reason::NoSuchLevel, {whole.name}, levels};
        }
        if (command.level > reached) {
            throw Refusal{Reason::LevelNotReached, {whole.name}, reached};
        }
        lobby_->open(session, games_->levelOf(whole, static_cast<std::size_t>(command.level) - 1),
                     match::Mode::Solo, command.isPrivate);
    });
}

std::size_t levelsReached(const game::Game& game, const players::Progress& progress, const Session& session) {
    const std::size_t levels = game.description().levels;
    const players::GameProgress kept =
        progress.find(game.version()) != nullptr ? *progress.find(game.version()) : players::GameProgress{};
    const bool isInIt = session.solo() != nullptr && session.room()->game().description().levels > 1 &&
                        session.room()->game().version() == game.version();
    return kept.best
               ? levels
               : std::min(std::max(kept.furthestLevel, isInIt ? session.solo()->furthestLevel() : 0) + 1,
                          levels);
}

}  // namespace warren::app
