#pragma once

#include <span>
#include <string>

#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// Takes a database from one format to the next. It runs inside a transaction.
using Migration = void (*)(Database& database);

/// The first makes format 1 from an empty database, the second makes format 2 from that, and so on.
[[nodiscard]] std::span<const Migration> migrations();

/// Brings a database to the latest format, all the way or not at all. Throws `std::runtime_error`, having
/// written nothing, if it is damaged, newer, or not Warren's.
void prepareSchema(Database& database, const std::string& path,
                   std::span<const Migration> steps = migrations());

}  // namespace warren::storage::sqlite
