#include "server/storage/sqlite/pruner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/storage/sqlite/size_limit.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr Duration kBetweenLooks = std::chrono::seconds{1};
constexpr Duration kBetweenSteps = std::chrono::milliseconds{1};

bool isOverLimit(Database& database, const StoreOptions& options) {
    const std::string path = databaseIn(options.folder);
    const std::uintmax_t files = sizeOfFile(path) + sizeOfFile(path + "-wal") + sizeOfFile(path + "-shm") +
                                 KeyLog::sizeIn(options.folder);
    return std::cmp_greater(files, limitOf(options)) ||
           database.number("PRAGMA page_count") * database.number("PRAGMA page_size") >
               databaseLimitOf(options);
}

}  // namespace

void Pruner::step(Date now, const Done& done) {
    if (options_.mostMegabytes == 0) {
        done(std::optional<Duration>{});
        return;
    }
    if (const std::optional<PruningPlace> place = std::exchange(place_, std::nullopt)) {
        prune(*place, done);
        return;
    }
    const auto begin = [this, now, done](bool isOver) {
        if (!isOver) {
            done(std::optional{kBetweenLooks});
        } else if (now < nextSearchForGarbage_) {
            prune(PruningPlace::afterGarbage(), done);
        } else {
            nextSearchForGarbage_ = now + std::chrono::hours{1};
            prune({}, done);
        }
    };
    backend_.readers->read(
        [options = options_](Database& database) { return isOverLimit(database, options); },
        done.after<bool>(begin));
}

void Pruner::prune(const PruningPlace& from, const Done& done) {
    const auto change = [games = backend_.games, limit = databaseLimitOf(options_),
                         from](Database& database) { return pruneSome(database, *games, limit, from); };
    backend_.write(change, done.after<PruningPlace>([this, done](const PruningPlace& place) {
        place_ = place.isFinished ? std::nullopt : std::optional{place};
        done(std::optional{place.isFinished ? finishRound(place) : kBetweenSteps});
    }));
}

Duration Pruner::finishRound(const PruningPlace& place) {
    backend_.writer->emptyWriteAheadLog();
    if (place.isTooLarge && !std::exchange(hasWarned_, true)) {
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
