#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/storage/sqlite/game_repository.hpp"
#include "server/storage/sqlite/readers.hpp"

namespace warren::storage::sqlite {

/// What the repositories share.
struct Backend {
    Writer* writer = nullptr;
    Readers* readers = nullptr;
    GameRepository* games = nullptr;
};

[[nodiscard]] std::unique_ptr<RoomRepository> makeRooms(const Backend& backend,
                                                        std::shared_ptr<DataFolder> folder);
[[nodiscard]] std::unique_ptr<RunRepository> makeRuns(const Backend& backend);
[[nodiscard]] std::unique_ptr<ScoreRepository> makeScores(const Backend& backend);
[[nodiscard]] std::unique_ptr<PuzzleRepository> makePuzzles(const Backend& backend);

// For the queries of more than one repository.
[[nodiscard]] std::optional<SavedRun> readRun(Database& database, GameRepository& games,
                                              const std::string& id);
/// From rows of an id, a summary and a date.
[[nodiscard]] Listings listingsIn(Rows rows);

}  // namespace warren::storage::sqlite
