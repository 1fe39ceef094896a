#pragma once

#include <string>

#include "server/storage/sqlite/data_folder.hpp"
#include "server/storage/sqlite/database.hpp"
#include "server/storage/sqlite/unusable.hpp"

namespace warren::storage::sqlite {

/// The folder's database, checked, in any format that can be migrated. It is made if nothing was ever saved
/// there. Throws `std::runtime_error`.
[[nodiscard]] Database openDatabase(const StoreOptions& options);

/// A database that must be there, and Warren's. Nothing is written. Throws `std::runtime_error`.
[[nodiscard]] Database openExisting(const std::string& folder);

/// False where that would hold up the start.
[[nodiscard]] bool isCheckedWholeAtStart(const std::string& folder);

/// Sorts a failure to read or write in that folder by its cause, and puts `context` before it.
[[nodiscard]] Unusable explain(const std::runtime_error& error, const std::string& folder,
                               const std::string& context);

/// For the host of a running server.
[[nodiscard]] std::string damageReport(const std::string& folder, const std::string& finding);

}  // namespace warren::storage::sqlite
