#include "server/session/saving/game_shelf.hpp"

#include "common/wire.hpp"
#include "server/game/load.hpp"
#include "server/session/saving/secrets.hpp"

namespace warren::session {

std::string GameShelf::keep(const std::shared_ptr<const game::Game>& game) {
    if (const auto known = hashes_.find(game); known != hashes_.end()) {
        return known->second;
    }
    std::string bytes;
    WireWriter wire{bytes};
    for (const auto& [path, text] : game->files()) {
        wire.text(path);
        wire.text(text);
    }
    std::string hash = hashOf(bytes);
    store_->putGame(hash, std::move(bytes));
    remember(game, hash);
    return hash;
}

std::shared_ptr<const game::Game> GameShelf::withHash(const std::string& hash) {
    if (std::shared_ptr<const game::Game> known = games_[hash].lock()) {
        return known;
    }
    const std::string bytes = store_->game(hash).value_or("");
    if (hashOf(bytes) != hash) {
        throw StoreError{"That saved game is damaged: its levels are missing, or have changed."};
    }
    game::Files files;
    for (WireReader wire{bytes}; !wire.isAtEnd();) {
        std::string& text = files[std::string{wire.text()}];
        text = wire.text();
    }
    try {
        std::shared_ptr<const game::Game> game = game::loadFiles(std::move(files));
        remember(game, hash);
        return game;
    } catch (const game::LoadError& error) {
        throw StoreError{std::string{"That saved game cannot be loaded: "} + error.what()};
    }
}

void GameShelf::remember(const std::shared_ptr<const game::Game>& game, const std::string& hash) {
    std::erase_if(hashes_, [](const auto& entry) { return entry.first.expired(); });
    hashes_[game] = hash;
    games_[hash] = game;
}

}  // namespace warren::session
