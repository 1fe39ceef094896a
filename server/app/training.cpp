#include "server/app/training.hpp"

#include <algorithm>

namespace warren::app {

void Training::handle(Session& session, const PlayLadder& command) {
    progress_->whenLoaded(session, [this, &session, command] {
        // Or rung 1 would be stored over theirs.
        if (const std::optional<Refusal>& unreadable = progress_->of(session)->unreadable) {
            throw Refusal{*unreadable};
        }
        const auto ladderNow = [this, &session] { return progress_->of(session)->progress.placeOnLadder(); };
        games_->make(session, LadderPuzzle::fresh(ladderNow().rung),
                     [this, &session, command, ladderNow](const MadePuzzle& made) {
                         const players::Ladder ladder = ladderNow();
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
            static_cast<long long>(levelsReached(*whole.game, progress_->of(session)->progress, session));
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
    const players::GameProgress* kept = progress.find(game.version());
    if (kept != nullptr && kept->best) {
        return levels;
    }
    std::size_t furthest = kept != nullptr ? kept->furthestLevel : 0;
    if (const match::SoloMatch* solo = session.solo(); solo != nullptr && solo->furthestLevel() > furthest &&
                                                       solo->play().game().version() == game.version()) {
        furthest = solo->furthestLevel();
    }
    return std::min(furthest + 1, levels);
}

}  // namespace warren::app
