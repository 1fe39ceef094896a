#pragma once

#include <memory>
#include <optional>

#include "server/storage/store.hpp"

namespace warren::storage {

/// A store that keeps nothing, and answers at once. Given a run, it finds that one under every id, which is
/// how a run file is watched.
[[nodiscard]] std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun = std::nullopt);

}  // namespace warren::storage
