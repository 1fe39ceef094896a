#pragma once

#include <functional>
#include <span>

#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// Hears how many of a migration's rows are done, and how many there are.
using Progress = std::function<void(long long done, long long total)>;

/// Takes a database from one format to the next. It runs inside a transaction, once the journal is folded.
using Migration = void (*)(Database& database, const Progress& progress);

/// The first makes format 1 from an empty database, the second makes format 2 from that, and so on.
[[nodiscard]] std::span<const Migration> migrations();

/// Throws `Unusable`, having written nothing, if the database is empty, newer, or not Warren's.
void checkFormat(Database& database, std::size_t latest = migrations().size());

[[nodiscard]] bool needsMigration(Database& database);

/// Brings a database to the latest format, all the way or not at all.
/// `inform` hears of each step, and of each tenth of a long one.
void migrate(Database& database, const std::function<void(const std::string&)>& inform,
             std::span<const Migration> steps = migrations());

}  // namespace warren::storage::sqlite
