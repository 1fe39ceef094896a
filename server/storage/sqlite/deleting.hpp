// The SQL that deletes runs.

#pragma once

#include <string>
#include <vector>

#include "server/storage/sqlite/database.hpp"
#include "server/storage/sqlite/step.hpp"

namespace warren::storage::sqlite {

[[nodiscard]] long long freePagesOf(Database& database);

/// It is a room's run, a best score's, or the one that a room's ghost repeats.
[[nodiscard]] bool isKeptRun(Database& database, const std::string& id);
/// With its results.
void deleteRun(Database& database, const std::string& id);
/// Without them.
void deleteReplay(Database& database, const std::string& id);

/// The oldest of the runs that expire, were finished before that date, and are not kept.
[[nodiscard]] std::vector<std::string> expiredRuns(Database& database, Date before, std::size_t most);
void deleteExpiringRun(Database& database, const std::string& id);
/// Deletes some of them, and says how many.
std::size_t expireRuns(Database& database, Date before, Step step);

}  // namespace warren::storage::sqlite
