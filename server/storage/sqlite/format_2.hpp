#pragma once

#include <functional>

#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// Adds accounts, bans, watchers and final scores, and ranks scripts apart. It plays each finished run
/// through.
void upgradeToFormat2(Database& database,
                      const std::function<void(long long done, long long total)>& progress);

}  // namespace warren::storage::sqlite
