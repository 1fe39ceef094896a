#include "server/storage/sqlite/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/wire.hpp"

namespace warren::storage::sqlite {
namespace {

// So the journal holds about this much for each run that is being played: some 70 keys.
constexpr std::size_t kBytesForEachFold = 1024;
constexpr std::size_t kLargestBufferKept = std::size_t{1} << 20U;

template <typename Visit>
void forEachEntry(std::string_view batch, Visit visit) {
    try {
        for (WireReader wire{batch}; !wire.isAtEnd();) {
            const std::string_view run = wire.text();
            visit(run, wire.text());
        }
    } catch (const ProtocolError&) {
        throw SqliteError{"the journal cannot be read", SqliteError::Kind::Damaged};
    }
}

}  // namespace

// An entry with no events says that the run's earlier entries have been folded.
void Journal::appendEntry(std::string& batch, std::string_view run, std::string_view events) {
    WireWriter wire{batch};
    wire.text(run);
    wire.text(events);
}

void Journal::insertEvents(Database& database, std::string_view run, std::string_view events) {
    database.run("INSERT INTO events (run, bytes) SELECT id, ? FROM runs WHERE id = ?", {Blob{events}, run});
}

bool Journal::recover(const KeyLog::Contents& keyLog) {
    const auto take = [this](std::string_view run, std::string_view events) { remember(run, events); };
    bool isWhole = true;
    database_->transaction([&] {
        // Rows are numbered without gaps, and there is one from the first start on.
        isWhole = database_->number(
                      "SELECT coalesce(max(number) - min(number) + 1 = count(*),"
                      " NOT EXISTS (SELECT 1 FROM runs)) FROM journal") == 1;
        for (Rows rows = database_->query("SELECT number, batch FROM journal ORDER BY number");
             rows.next();) {
            forEachEntry(rows.bytes(1), take);
            nextRow_ = rows.number(0).value_or(0) + 1;
        }
        forEachEntry(KeyLog::entriesIn(keyLog, nextRow_), take);
        // The log may hold two rows. Both numbers are used up, so that neither is ever read again.
        database_->run("INSERT INTO journal (batch) VALUES (x'')");
        write({}, kEveryRun);
    });
    noteCommitted();
    return isWhole;
}

void Journal::add(std::string_view batch) {
    batch_ += batch;
    forEachEntry(batch, [this](std::string_view run, std::string_view events) { remember(run, events); });
}

void Journal::remember(std::string_view run, std::string_view events) {
    const auto [entry, isNew] = unfolded_.try_emplace(std::string{run});
    if (events.empty()) {
        entry->second.clear();
    }
    entry->second += events;
    if (isNew) {
        queue_.push_back({&*entry, nextRow_});
    }
}

void Journal::write(Wanted wanted, std::size_t extraFolds) {
    writeRow(batch_, std::move(wanted), extraFolds);
}

// Dropping the table would read its pages, but renaming it does not.
void Journal::writeToNewTable(Wanted wanted) {
    database_->script(
        fmt::format("ALTER TABLE journal RENAME TO damaged_journal_{};"
                    " CREATE TABLE journal (number INTEGER PRIMARY KEY, batch BLOB NOT NULL)",
                    nextRow_));
    // The key log is sealed with the rows' numbers, so they must go on as before.
    database_->run("INSERT INTO journal VALUES (?, x'')", {nextRow_ - 1});
    std::string entries;
    for (const auto& [run, events] : unfolded_) {
        appendEntry(entries, run, events);
    }
    writeRow(entries, std::move(wanted), 0);
}

void Journal::writeRow(std::string_view entries, Wanted wanted, std::size_t extraFolds) {
    const std::size_t folds = extraFolds + ((bytesSinceFold_ + batch_.size()) / kBytesForEachFold);
    dequeued_ = isShortened_ ? std::min(queue_.size(), folds) : 0;
    folded_.clear();
    for (std::size_t i = 0; i < dequeued_; ++i) {
        folded_.insert(queue_[i].entry);
    }
    for (const auto& [run, later] : wanted) {
        if (const auto found = unfolded_.find(std::string{run}); found != unfolded_.end()) {
            folded_.insert(&*found);
        }
    }
    const bool foldsAll = isShortened_ && dequeued_ == queue_.size();
    std::string row{foldsAll ? "" : entries};
    for (const auto* entry : folded_) {
        const auto& [run, events] = *entry;
        wanted[run].insert(0, events);
        if (!foldsAll) {
            appendEntry(row, run, "");
        }
    }
    for (const auto& [run, events] : wanted) {
        if (!events.empty()) {
            insertEvents(*database_, run, events);
        }
    }
    // The last row always stays, even if it is empty, so that no number is ever used twice.
    database_->run("INSERT INTO journal (batch) VALUES (?)", {Blob{row}});
    writtenRow_ = database_->lastRowId();
    if (isShortened_) {
        database_->run("DELETE FROM journal WHERE number < ?",
                       {foldsAll ? writtenRow_ : queue_[dequeued_].since});
    }
}

void Journal::noteCommitted() {
    for (auto* entry : std::exchange(folded_, {})) {
        entry->second.clear();
    }
    for (; dequeued_ > 0; --dequeued_) {
        unfolded_.erase(unfolded_.find(queue_.front().entry->first));
        queue_.pop_front();
    }
    bytesSinceFold_ = (bytesSinceFold_ + batch_.size()) % kBytesForEachFold;
    nextRow_ = writtenRow_ + 1;
    batch_.clear();
    if (batch_.capacity() > kLargestBufferKept) {
        batch_.shrink_to_fit();
    }
}

}  // namespace warren::storage::sqlite
