#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "server/storage/sqlite/codec.hpp"
#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// Games by the hash of their content, so that what was saved does not depend on any file. It remembers
/// those that are in memory, so that each is hashed or parsed once. That takes as long as a game is large, so
/// none of this is for the game thread.
class GameRepository {
public:
    explicit GameRepository(game::GameKinds kinds) : kinds_{kinds} {}

    [[nodiscard]] std::string hashOfGame(const GamePointer& game);
    /// Throws `Refusal`.
    [[nodiscard]] GamePointer load(Database& database, const std::string& hash);
    [[nodiscard]] GameByHash loader(Database& database) {
        return [this, &database](const std::string& hash) { return load(database, hash); };
    }

    // These are for the writer's thread alone.
    /// Returns its hash, having made sure that it is saved.
    std::string keep(Database& database, const GamePointer& game);
    /// The hashes of the games that have been kept since a search for unused ones last cleared this.
    [[nodiscard]] std::set<std::string>& used() { return used_; }

private:
    using Weak = std::weak_ptr<const game::Game>;

    /// Empty if it has not been hashed.
    [[nodiscard]] std::string knownHashOf(const GamePointer& game);
    void remember(const GamePointer& game, const std::string& hash);

    game::GameKinds kinds_;
    std::set<std::string> used_;
    /// Guards the rest, and is never held during a query.
    std::mutex mutex_;
    std::map<Weak, std::string, std::owner_less<>> hashes_;
    std::map<std::string, Weak> games_;
    std::size_t sweepsAt_ = 0;
};

}  // namespace warren::storage::sqlite
