#pragma once

#include <optional>

#include "server/storage/sqlite/pruning.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {

/// Watches the folder's size, and has the writer prune it whenever it is over the limit.
class Pruner {
public:
    using Done = Callback<std::optional<Duration>>;

    Pruner(const Backend& backend, StoreOptions options) : backend_{backend}, options_{std::move(options)} {}

    /// As `Store::prune`.
    void step(Date now, const Done& done);

private:
    void prune(const PruningPlace& from, Date now, const Done& done);
    [[nodiscard]] Duration finishRound(const PruningPlace& place, Date now);

    Backend backend_;
    StoreOptions options_;
    /// Nothing between rounds.
    std::optional<PruningPlace> place_;
    Date nextSearchForGarbage_;
    bool hasWarned_ = false;
};

}  // namespace warren::storage::sqlite
