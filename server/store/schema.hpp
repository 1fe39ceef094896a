#pragma once

#include <string>

#include "server/store/sqlite.hpp"

namespace warren::store {

/// Makes the tables in an empty database. Throws `std::runtime_error`, having written nothing, if it is
/// damaged, newer, or not Warren's.
void prepareSchema(Database& database, const std::string& path);

}  // namespace warren::store
