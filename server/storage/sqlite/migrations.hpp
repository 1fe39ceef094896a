#pragma once

#include <span>

#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// Takes a database from one format to the next. It runs inside a transaction.
using Migration = void (*)(Database& database);

/// The first makes format 1 from an empty database, the second makes format 2 from that, and so on.
[[nodiscard]] std::span<const Migration> migrations();

/// Throws `Unusable`, having written nothing, if the database is empty, newer, or not Warren's.
void checkFormat(Database& database, std::size_t latest = migrations().size());

/// Brings the `ghosts` table up to date with the rooms, which an earlier Warren saves without it.
void findGhosts(Database& database);

/// Brings a database to the latest format, all the way or not at all.
void migrate(Database& database, std::span<const Migration> steps = migrations());

}  // namespace warren::storage::sqlite
