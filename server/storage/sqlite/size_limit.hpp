#pragma once

#include "server/storage/sqlite/data_folder.hpp"
#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// For the whole folder, in bytes.
[[nodiscard]] long long limitOf(const StoreOptions& options);
/// The database's own share of it. The rest is for the logs beside it.
[[nodiscard]] long long databaseLimitOf(const StoreOptions& options);

/// Its free pages can be given back to the file system.
[[nodiscard]] bool canShrink(Database& database);
/// Sizes the write-ahead log, and under a limit, makes the database one that can shrink. Not in a
/// transaction.
void prepareForLimit(Database& database, const StoreOptions& options);

}  // namespace warren::storage::sqlite
