#include "server/storage/sqlite/pruning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "server/storage/sqlite/deleting.hpp"
#include "server/storage/sqlite/size_limit.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr long long kRowsSearchedAtOnce = 2000;

enum class Stage : std::uint8_t {
    OrphanEvents,
    OrphanTokens,
    // Only their records say which games runs and rooms use.
    GamesOfRuns,
    GamesOfRooms,
    UnusedGames,
    SoloNotWon,
    SoloWon,
    WithOthers,
};

// Least valuable first. From the first stage that deletes runs, those that expire go before any other.
constexpr std::array kStages{
    Stage::OrphanEvents, Stage::OrphanTokens, Stage::GamesOfRuns,  Stage::GamesOfRooms, Stage::UnusedGames,
    Stage::SoloNotWon,   Stage::GamesOfRuns,  Stage::GamesOfRooms, Stage::UnusedGames,  Stage::SoloWon,
    Stage::GamesOfRuns,  Stage::GamesOfRooms, Stage::UnusedGames,  Stage::WithOthers,   Stage::GamesOfRuns,
    Stage::GamesOfRooms, Stage::UnusedGames};
constexpr auto kFirstForRuns =
    static_cast<std::size_t>(std::ranges::find(kStages, Stage::SoloNotWon) - kStages.begin());

// A run's record does not say how it ended, but its summary does.
Stage stageOfRun(const Rows& run) {
    const std::optional<RecordHead> head = decodeHead(run.bytes(2));
    const bool isFinished = run.number(3).has_value();
    if (isFinished && (!head || head->mode != match::Mode::Solo)) {
        return Stage::WithOthers;
    }
    return isFinished && run.bytes(4).ends_with(" won the game.") ? Stage::SoloWon : Stage::SoloNotWon;
}

class PruningStep {
public:
    PruningStep(Database& database, GameRepository& games, long long limit, PruningPlace place, Step step)
        : database_{&database},
          games_{&games},
          mostPages_{limit / database.number("PRAGMA page_size")},
          place_{std::move(place)},
          step_{step} {}

    PruningPlace take() {
        const bool hasMore = isOver() && (deleteExpiring() || search());
        const bool shrinks = canShrink(*database_);
        if (shrinks) {
            database_->script(fmt::format("PRAGMA incremental_vacuum({})", step_.pages));
        }
        place_.searches += deleted_ == 0 ? 1 : 0;
        place_.isFinished = !hasMore && (!shrinks || freePagesOf(*database_) == 0);
        place_.isTooLarge = isOver();
        return place_;
    }

private:
    [[nodiscard]] bool isOver() const {
        return database_->number("PRAGMA page_count") - freePagesOf(*database_) > mostPages_;
    }

    [[nodiscard]] bool mayDelete() const {
        return deleted_ < step_.rows && freePagesOf(*database_) - freeAtFirst_ < step_.pages && isOver();
    }

    bool deleteExpiring() {
        if (place_.stage < kFirstForRuns) {
            return false;
        }
        for (const std::string& id : expiredRuns(*database_, Date::max(), step_.rows)) {
            if (!mayDelete()) {
                break;
            }
            deleteExpiringRun(*database_, id);
            ++deleted_;
            place_.mayHaveUnusedGames = true;
        }
        return deleted_ > 0;
    }

    /// False once every stage is done.
    bool search() {
        while (place_.stage < kStages.size() && kStages.at(place_.stage) == Stage::GamesOfRuns &&
               !place_.mayHaveUnusedGames) {
            place_.stage += 3;
        }
        if (place_.stage == kStages.size()) {
            return false;
        }
        if (!goOnWith(kStages.at(place_.stage))) {
            ++place_.stage;
            place_.row = 0;
            place_.key.clear();
        }
        return true;
    }

    /// False if it has no rows left.
    bool goOnWith(Stage stage) {
        switch (stage) {
            case Stage::OrphanEvents:
                return deleteOrphans("SELECT DISTINCT run FROM events WHERE run > ? ORDER BY run LIMIT ?",
                                     "SELECT 1 FROM runs WHERE id = ?", "DELETE FROM events WHERE run = ?");
            case Stage::OrphanTokens:
                return deleteOrphans("SELECT DISTINCT room FROM tokens WHERE room > ? ORDER BY room LIMIT ?",
                                     "SELECT 1 FROM rooms WHERE code = ?",
                                     "DELETE FROM tokens WHERE room = ?");
            case Stage::GamesOfRuns:
                if (place_.row == 0) {
                    games_->used().clear();
                }
                return noteGames("SELECT rowid, record FROM runs WHERE rowid > ? ORDER BY rowid LIMIT ?");
            case Stage::GamesOfRooms:
                return noteGames("SELECT rowid, record FROM rooms WHERE rowid > ? ORDER BY rowid LIMIT ?");
            case Stage::UnusedGames:
                place_.mayHaveUnusedGames = false;
                return deleteOrphans("SELECT hash FROM games WHERE hash > ? ORDER BY hash LIMIT ?",
                                     "SELECT 1 FROM scores WHERE game = ?1 UNION ALL"
                                     " SELECT 1 FROM dailies WHERE game = ?1 UNION ALL"
                                     " SELECT 1 FROM published WHERE game = ?1",
                                     "DELETE FROM games WHERE hash = ?", games_->used());
            default: return deleteRuns(stage);
        }
    }

    bool deleteOrphans(const char* list, const char* findUser, const char* remove,
                       const std::set<std::string>& used = {}) {
        const std::vector<std::string> keys = database_->column(list, {place_.key, kRowsSearchedAtOnce});
        for (const std::string& key : keys) {
            if (!used.contains(key) && !database_->query(findUser, {key}).next()) {
                if (!mayDelete()) {
                    return true;
                }
                database_->run(remove, {key});
                ++deleted_;
            }
            place_.key = key;
        }
        return std::ssize(keys) == kRowsSearchedAtOnce;
    }

    // Whatever is saved during the search is noted by the repository itself.
    bool noteGames(const char* list) {
        long long count = 0;
        for (Rows rows = database_->query(list, {place_.row, kRowsSearchedAtOnce}); rows.next(); ++count) {
            place_.row = rows.number(0).value_or(0);
            games_->used().insert(decodeHead(rows.bytes(1)).value_or(RecordHead{}).gameHash);
        }
        return count == kRowsSearchedAtOnce;
    }

    // A run gets a new row each time that it is saved, so the first rows are those that finished first.
    bool deleteRuns(Stage stage) {
        std::vector<std::pair<long long, std::string>> found;
        long long count = 0;
        long long last = place_.row;
        for (Rows rows = database_->query("SELECT rowid, id, record, finished, summary FROM runs"
                                          " WHERE rowid > ? ORDER BY rowid LIMIT ?",
                                          {place_.row, kRowsSearchedAtOnce});
             found.size() < step_.rows && rows.next(); ++count) {
            last = rows.number(0).value_or(0);
            if (stageOfRun(rows) == stage && !isKeptRun(*database_, rows.bytes(1))) {
                found.emplace_back(last, rows.bytes(1));
            }
        }
        for (const auto& [row, id] : found) {
            if (!mayDelete()) {
                return true;
            }
            deleteRun(*database_, id);
            ++deleted_;
            place_.row = row;
            place_.mayHaveUnusedGames = true;
        }
        place_.row = last;
        return count == kRowsSearchedAtOnce || found.size() == step_.rows;
    }

    Database* database_;
    GameRepository* games_;
    long long mostPages_;
    PruningPlace place_;
    Step step_;
    long long freeAtFirst_ = freePagesOf(*database_);
    std::size_t deleted_ = 0;
};

}  // namespace

PruningPlace PruningPlace::afterGarbage() {
    return {.stage = kFirstForRuns, .mayHaveUnusedGames = false, .skipsGarbage = true};
}

PruningPlace pruneSome(Database& database, GameRepository& games, long long limit, PruningPlace place,
                       Step step) {
    return PruningStep{database, games, limit, std::move(place), step}.take();
}

}  // namespace warren::storage::sqlite
