#pragma once

#include <memory>
#include <string>

#include "server/game/kind.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/sqlite/data_folder.hpp"
#include "server/storage/sqlite/unusable.hpp"
#include "server/storage/store.hpp"

namespace warren::storage::sqlite {

/// The SQLite store in that folder, made if there is none. It can load games of these kinds. The worker and
/// the alarms must outlive it. Throws `FolderInUse` or `Unusable`.
[[nodiscard]] std::unique_ptr<Store> openStore(const StoreOptions& options, Worker& worker, Alarms& alarms,
                                               game::GameKinds kinds = game::builtInKinds());

/// Checks the store, and copies it to a new file, which appears whole or not at all. It is safe while a
/// server is using it. Throws `Unusable`, or another `std::runtime_error`.
void backUp(const std::string& folder, const std::string& file);

}  // namespace warren::storage::sqlite
