#include "server/storage/sqlite/pruner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/storage/sqlite/deleting.hpp"
#include "server/storage/sqlite/size_limit.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr Duration kBetweenLooks = std::chrono::seconds{1};
constexpr Duration kBetweenSteps = std::chrono::milliseconds{1};

bool isOverLimit(Database& database, const StoreOptions& options) {
    const std::string path = databaseIn(options.folder);
    const std::uintmax_t files = sizeOfFile(path) + sizeOfFile(path + "-wal") + sizeOfFile(path + "-shm") +
                                 KeyLog::sizeIn(options.folder);
    const long long pageSize = database.number("PRAGMA page_size");
    // No pruning can do anything about the free pages of a file that cannot shrink.
    const long long stuck = canShrink(database) ? 0 : freePagesOf(database) * pageSize;
    return std::cmp_greater(files, limitOf(options) + stuck) ||
           database.number("PRAGMA page_count") * pageSize > databaseLimitOf(options) + stuck;
}

}  // namespace

void Pruner::step(Date now, const Done& done) {
    if (options_.mostMegabytes == 0) {
        done(std::optional<Duration>{});
        return;
    }
    if (const std::optional<PruningPlace> place = std::exchange(place_, std::nullopt)) {
        prune(*place, now, done);
        return;
    }
    const auto begin = [this, now, done](bool isOver) {
        if (!isOver) {
            done(std::optional{kBetweenLooks});
        } else {
            prune(now < nextSearchForGarbage_ ? PruningPlace::afterGarbage() : PruningPlace{}, now, done);
        }
    };
    backend_.readers->read(
        [options = options_](Database& database) { return isOverLimit(database, options); },
        done.after<bool>(begin));
}

void Pruner::prune(const PruningPlace& from, Date now, const Done& done) {
    const auto change = [games = backend_.games, limit = databaseLimitOf(options_), from](Database& database,
                                                                                          Step step) {
        return pruneSome(database, *games, limit, from, step);
    };
    backend_.doChore(change, done.after<PruningPlace>([this, now, done](const PruningPlace& place) {
        place_ = place.isFinished ? std::nullopt : std::optional{place};
        done(std::optional{place.isFinished ? finishRound(place, now) : kBetweenSteps});
    }));
}

Duration Pruner::finishRound(const PruningPlace& place, Date now) {
    backend_.writer->emptyWriteAheadLog();
    if (!place.skipsGarbage) {
        nextSearchForGarbage_ = now + std::chrono::hours{1};
    }
    if (place.isTooLarge && !hasWarned_ && place.skipsGarbage) {
        nextSearchForGarbage_ = now;  // Only a full round shows that nothing more can go.
    } else if (place.isTooLarge && !std::exchange(hasWarned_, true)) {
        options_.warn(fmt::format(
            "the saved data is over its limit of {} MB, but only best scores, their replays and games in "
            "progress are left. They are kept, and play goes on.",
            options_.mostMegabytes));
    }
    // So that searching a large database for the little that can go takes a small part of the time.
    constexpr Duration kRestForEachSearch = std::chrono::milliseconds{200};
    return std::clamp<Duration>(place.searches * kRestForEachSearch, kBetweenLooks, std::chrono::minutes{1});
}

}  // namespace warren::storage::sqlite
