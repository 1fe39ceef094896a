#include "server/storage/sqlite/game_repository.hpp"

#include "server/game/load.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::storage::sqlite {

std::string GameRepository::keep(const GamePointer& game) {
    if (const std::scoped_lock lock{mutex_}; hashes_.contains(game)) {
        return hashes_.at(game);
    }
    std::string bytes = encode(game->files());
    std::string hash = hashOf(bytes);
    writer_->change([hash, bytes = std::move(bytes)](Database& database) {
        database.run("INSERT OR IGNORE INTO games VALUES (?, ?)", {hash, Blob{bytes}});
    });
    remember(game, hash);
    return hash;
}

GamePointer GameRepository::load(Database& database, const std::string& hash) {
    if (const std::scoped_lock lock{mutex_}; GamePointer known = games_[hash].lock()) {
        return known;
    }
    const std::string bytes = database.single("SELECT files FROM games WHERE hash = ?", {hash}).value_or("");
    if (hashOf(bytes) != hash) {
        throw Refusal{Reason::MissingLevels};
    }
    try {
        GamePointer game = game::loadFiles(decodeFiles(bytes), kinds_);
        remember(game, hash);
        return game;
    } catch (const game::LoadError& error) {
        throw Refusal{Reason::UnreadableGame, {error.what()}};
    }
}

void GameRepository::remember(const GamePointer& game, const std::string& hash) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(hashes_, [](const auto& entry) { return entry.first.expired(); });
    hashes_[game] = hash;
    games_[hash] = game;
}

}  // namespace warren::storage::sqlite
