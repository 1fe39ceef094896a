#include "server/storage/sqlite/game_repository.hpp"

#include "server/game/load.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::storage::sqlite {

std::string GameRepository::hashOfGame(const GamePointer& game) {
    std::string hash = knownHashOf(game);
    if (hash.empty()) {
        hash = hashOf(game::encode(game->files()));
        remember(game, hash);
    }
    return hash;
}

// The row is looked for each time, since it may have been pruned, or its transaction may have failed.
std::string GameRepository::keep(Database& database, const GamePointer& game) {
    std::string hash = knownHashOf(game);
    if (hash.empty() || !database.query("SELECT 1 FROM games WHERE hash = ?", {hash}).next()) {
        const std::string bytes = game::encode(game->files());
        hash = hashOf(bytes);
        remember(game, hash);
        database.run("INSERT OR IGNORE INTO games VALUES (?, ?)", {hash, Blob{bytes}});
    }
    used_.insert(hash);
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
        std::ignore = game->version();
        remember(game, hash);
        return game;
    } catch (const game::LoadError& error) {
        throw Refusal{Reason::UnreadableGame, {error.what()}};
    }
}

std::string GameRepository::knownHashOf(const GamePointer& game) {
    const std::scoped_lock lock{mutex_};
    const auto found = hashes_.find(game);
    return found == hashes_.end() ? "" : found->second;
}

void GameRepository::remember(const GamePointer& game, const std::string& hash) {
    const std::scoped_lock lock{mutex_};
    if (hashes_.size() >= sweepsAt_) {
        std::erase_if(hashes_, [](const auto& entry) { return entry.first.expired(); });
        std::erase_if(games_, [](const auto& entry) { return entry.second.expired(); });
        sweepsAt_ = 2 * hashes_.size();
    }
    hashes_[game] = hash;
    games_[hash] = game;
}

}  // namespace warren::storage::sqlite
