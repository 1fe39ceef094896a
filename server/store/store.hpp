#pragma once

#include <memory>
#include <string>

#include "server/session/saving/store.hpp"
#include "server/store/data_folder.hpp"

namespace warren::store {

struct StoreOptions {
    std::string folder;
    Tenancy tenancy = Tenancy::Sole;
    /// Each commit waits for the disk, so that even a power cut loses nothing.
    bool syncsEachCommit = false;
};

/// The SQLite store in that folder, made if there is none. Throws `std::runtime_error`.
[[nodiscard]] std::unique_ptr<session::Store> openStore(const StoreOptions& options);

/// Copies the store to a new file. It is safe while a server is using it. Throws `std::runtime_error`.
void backUp(const std::string& folder, const std::string& file);

}  // namespace warren::store
