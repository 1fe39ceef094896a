#pragma once

#include <map>
#include <mutex>
#include <string>

#include "server/storage/sqlite/codec.hpp"
#include "server/storage/sqlite/writer.hpp"

namespace warren::storage::sqlite {

/// Games by the hash of their content, so that what was saved does not depend on any file. It remembers
/// those that are in memory, so that each is hashed or parsed once.
class GameRepository {
public:
    GameRepository(Writer& writer, game::GameKinds kinds) : writer_{&writer}, kinds_{kinds} {}

    /// Returns its hash, having made sure that it is saved. For the game thread.
    std::string keep(const GamePointer& game);
    /// Throws `Refusal`. For a reader's thread.
    [[nodiscard]] GamePointer load(Database& database, const std::string& hash);
    [[nodiscard]] GameByHash loader(Database& database) {
        return [this, &database](const std::string& hash) { return load(database, hash); };
    }

private:
    using Weak = std::weak_ptr<const game::Game>;

    void remember(const GamePointer& game, const std::string& hash);

    Writer* writer_;
    game::GameKinds kinds_;
    /// Guards the two maps, and is never held during a query.
    std::mutex mutex_;
    std::map<Weak, std::string, std::owner_less<>> hashes_;
    std::map<std::string, Weak> games_;
};

}  // namespace warren::storage::sqlite
