#include "server/store/journal.hpp"

#include <algorithm>
#include <utility>

#include "common/wire.hpp"
#include "server/store/key_log.hpp"

namespace warren::store {
namespace {

// So the journal holds about this much for each run that is being played: some 70 keys.
constexpr std::size_t kBytesForEachFold = 1024;

// An entry with no events says that the run's earlier entries have been folded.
void appendEntry(std::string& batch, std::string_view run, std::string_view events) {
    WireWriter wire{batch};
    wire.text(run);
    wire.text(events);
}

template <typename Visit>
void forEachEntry(std::string_view batch, Visit visit) {
    try {
        for (WireReader wire{batch}; !wire.isAtEnd();) {
            const std::string_view run = wire.text();
            visit(run, wire.text());
        }
    } catch (const ProtocolError&) {
        throw SqliteError{"the journal is damaged"};
    }
}

}  // namespace

void Journal::recover(std::string_view keyLog) {
    const auto take = [this](std::string_view run, std::string_view events) {
        remember(run, events);
        if (events.empty()) {
            unfolded_.at(std::string{run}).clear();
        }
    };
    for (Rows rows = database_->query("SELECT number, batch FROM journal ORDER BY number"); rows.next();) {
        forEachEntry(rows.bytes(1), take);
        nextRow_ = rows.number(0).value_or(0) + 1;
    }
    forEachEntry(KeyLog::entriesIn(keyLog, nextRow_), take);
}

void Journal::add(std::string_view run, std::string_view events) {
    if (!events.empty()) {
        appendEntry(batch_, run, events);
    }
}

void Journal::noteLogged() {
    logged_ = batch_.size();
    sortBatch();
}

// A commit's entries together cost less than each as it comes, since their waits for memory overlap.
void Journal::sortBatch() {
    forEachEntry(std::string_view{batch_}.substr(std::exchange(sorted_, batch_.size())),
                 [this](std::string_view run, std::string_view events) { remember(run, events); });
}

void Journal::remember(std::string_view run, std::string_view events) {
    const auto [entry, isNew] = unfolded_.try_emplace(std::string{run});
    entry->second += events;
    if (isNew) {
        queue_.push_back({&*entry, nextRow_});
    }
}

void Journal::write(std::size_t extraFolds) {
    sortBatch();
    folded_ = std::min(queue_.size(), extraFolds + ((bytesSinceFold_ + batch_.size()) / kBytesForEachFold));
    const bool foldsAll = folded_ == queue_.size();
    std::string row = foldsAll ? "" : batch_;
    for (std::size_t i = 0; i < folded_; ++i) {
        const auto& [run, events] = *queue_[i].entry;
        if (!events.empty()) {
            database_->run("INSERT INTO events (run, bytes) SELECT id, ? FROM runs WHERE id = ?",
                           {Blob{events}, run});
        }
        if (!foldsAll) {
            appendEntry(row, run, "");
        }
    }
    // The last row always stays, even if it is empty, so that no number is ever used twice.
    database_->run("INSERT INTO journal (batch) VALUES (?)", {Blob{row}});
    writtenRow_ = database_->lastRowId();
    database_->run("DELETE FROM journal WHERE number < ?", {foldsAll ? writtenRow_ : queue_[folded_].since});
}

void Journal::noteCommitted() {
    for (; folded_ > 0; --folded_) {
        unfolded_.erase(unfolded_.find(queue_.front().entry->first));
        queue_.pop_front();
    }
    bytesSinceFold_ = (bytesSinceFold_ + batch_.size()) % kBytesForEachFold;
    nextRow_ = writtenRow_ + 1;
    batch_.clear();
    logged_ = 0;
    sorted_ = 0;
}

std::string Journal::eventsOf(const std::string& run) {
    std::string all;
    for (Rows rows = database_->query("SELECT bytes FROM events WHERE run = ? ORDER BY number", {run});
         rows.next();) {
        all += rows.bytes(0);
    }
    sortBatch();
    const auto latest = unfolded_.find(run);
    return latest == unfolded_.end() ? all : all + latest->second;
}

}  // namespace warren::store
