#pragma once

#include <cstdint>
#include <string>

#include "server/storage/sqlite/game_repository.hpp"
#include "server/storage/sqlite/step.hpp"

namespace warren::storage::sqlite {

/// How far a round of pruning has come.
struct PruningPlace {
    /// Where to start, for a round that skips the first search for what nothing refers to.
    [[nodiscard]] static PruningPlace afterGarbage();

    std::size_t stage = 0;
    // The last row that this stage has looked at.
    long long row = 0;
    std::string key{};  // NOLINT(readability-redundant-member-init): may be left out.
    bool mayHaveUnusedGames = true;
    bool skipsGarbage = false;
    /// Steps that have only searched.
    int searches = 0;
    bool isFinished = false;
    /// At the finish: all that this round has left is still too much.
    bool isTooLarge = false;
};

/// Deletes a little of the least valuable data if there are more than `limit` bytes, and shortens the file.
[[nodiscard]] PruningPlace pruneSome(Database& database, GameRepository& games, long long limit,
                                     PruningPlace place, Step step);

}  // namespace warren::storage::sqlite
