#include "server/storage/sqlite/size_limit.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warren::storage::sqlite {
namespace {

constexpr long long kPageSize = 4096;

// A checkpoint waits for the disk. Fewer, larger ones cost less in all.
long long pagesOfWriteAheadLog(const StoreOptions& options) {
    constexpr long long kUsual = 4000;
    return options.mostMegabytes == 0 ? kUsual : std::min(kUsual, limitOf(options) / 8 / kPageSize);
}

}  // namespace

long long limitOf(const StoreOptions& options) {
    return static_cast<long long>(std::min<std::uint64_t>(options.mostMegabytes, 1ULL << 40U) << 20U);
}

bool canShrink(Database& database) {
    return database.number("PRAGMA auto_vacuum") == 2;
}

long long databaseLimitOf(const StoreOptions& options) {
    // The key log, and the write-ahead log's index.
    constexpr long long kSmallFiles = 320 << 10;
    return limitOf(options) - (pagesOfWriteAheadLog(options) * kPageSize) - kSmallFiles;
}

void prepareForLimit(Database& database, const StoreOptions& options) {
    const long long pages = pagesOfWriteAheadLog(options);
    database.script(fmt::format("PRAGMA wal_autocheckpoint = {}; PRAGMA journal_size_limit = {}", pages,
                                (options.mostMegabytes == 0 ? 2 : 1) * pages * kPageSize));
    if (options.mostMegabytes == 0 || canShrink(database)) {
        return;
    }
    options.warn("rewriting the database once, so that it can shrink");
    // First, since the database may have to grow for it, and a rewrite that fails leaves no room for that.
    database.emptyWriteAheadLog();
    try {
        database.script("PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
    } catch (const SqliteError& error) {
        if (error.isDamage()) {
            throw;
        }
        options.warn(
            fmt::format("cannot rewrite the database ({}), so pruned space is used again but not given back",
                        error.what()));
    }
    database.emptyWriteAheadLog();
}

}  // namespace warren::storage::sqlite
