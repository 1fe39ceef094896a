#pragma once

#include <string>
#include <vector>

#include "server/storage/sqlite/database.hpp"
#include "server/storage/sqlite/step.hpp"
#include "server/storage/store.hpp"

// The SQL that removes what is stored under a name.

namespace warren::storage::sqlite {

/// As `PeopleRepository::namesLike`. It reads every name.
[[nodiscard]] std::vector<std::string> storedNamesLike(Database& database, const std::string& name);

/// As `PeopleRepository::forget`.
[[nodiscard]] Forgotten forgetSome(Database& database, const std::string& name, Step step);

}  // namespace warren::storage::sqlite
