#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/storage/sqlite/database.hpp"
#include "server/storage/sqlite/key_log.hpp"

namespace warren::storage::sqlite {

/// Runs' events. A batch of them, whatever runs they belong to, is saved as one appended row, which costs
/// far less than a row for each. With each such row, the few runs that have waited longest are folded: what
/// the journal has of each becomes a row of the `events` table. So no commit is long, and the journal stays
/// short.
class Journal {
public:
    static constexpr std::size_t kEveryRun = SIZE_MAX / 2;

    /// Runs to fold, each with any events that follow those which the journal has.
    using Wanted = std::map<std::string_view, std::string>;

    explicit Journal(Database& database) : database_{&database} {}

    /// Adds some of a run's events to a batch.
    static void appendEntry(std::string& batch, std::string_view run, std::string_view events);

    /// Makes them the run's last row of the `events` table, unless the run has been deleted.
    static void insertEvents(Database& database, std::string_view run, std::string_view events);

    /// Folds all that an earlier process left, here and in its key log. False if rows are missing, and so
    /// perhaps keys.
    [[nodiscard]] bool recover(const KeyLog::Contents& keyLog);

    /// For the next row.
    void add(std::string_view batch);
    [[nodiscard]] long long nextRow() const { return nextRow_; }

    /// Writes the next row, inside a transaction. It folds the `wanted` runs, and `extraFolds` more than
    /// its size calls for. If the transaction fails, it can be called again.
    void write(Wanted wanted, std::size_t extraFolds);
    /// The same, for when the table is damaged. It is set aside, and a new one takes all that is unfolded.
    void writeToNewTable(Wanted wanted);
    void noteCommitted();
    /// For a damaged database: from now on only wanted runs are folded, and every row is kept.
    void stopShortening() { isShortened_ = false; }

private:
    using EventsByRun = std::unordered_map<std::string, std::string>;

    struct Waiting {
        EventsByRun::value_type* entry = nullptr;
        /// The first row that has unfolded events of it.
        long long since = 0;
    };

    void writeRow(std::string_view entries, Wanted wanted, std::size_t extraFolds);
    void remember(std::string_view run, std::string_view events);

    Database* database_;
    std::string batch_;
    long long nextRow_ = 1;
    EventsByRun unfolded_;
    /// The same runs, those that have waited longest first.
    std::deque<Waiting> queue_;
    std::size_t bytesSinceFold_ = 0;
    bool isShortened_ = true;

    // What the last `write` did.
    std::set<EventsByRun::value_type*> folded_;
    std::size_t dequeued_ = 0;
    long long writtenRow_ = 0;
};

}  // namespace warren::storage::sqlite
