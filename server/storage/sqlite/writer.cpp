#include "server/storage/sqlite/writer.hpp"

#include <utility>

#include "server/storage/sqlite/migrations.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr std::chrono::milliseconds kBetweenTries{500};
// Logged keys become a journal row once there are this many bytes of them.
constexpr std::size_t kJournalRowSize = std::size_t{128} << 10U;

std::string existingDatabaseIn(const std::string& folder) {
    createPrivateFile(databaseIn(folder));
    return databaseIn(folder);
}

}  // namespace

Writer::Writer(const StoreOptions& options, Worker& worker, Alarms& alarms)
    : worker_{&worker},
      isShared_{options.tenancy == Tenancy::Shared},
      retry_{alarms, [this] { submit(); }},
      alarms_{&alarms},
      database_{existingDatabaseIn(options.folder)} {
    prepareSchema(database_, databaseIn(options.folder));
    database_.run(options.syncsEachCommit ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    // A checkpoint waits for the disk. Fewer, larger ones cost less in all.
    database_.run("PRAGMA wal_autocheckpoint = 4000");
    secret_ = database_.single("SELECT value FROM settings WHERE name = 'secret'").value_or("");
    journal_.recover(KeyLog::read(options.folder));
    database_.allowTidyingOnClose();
    if (!isShared_ && !options.syncsEachCommit) {
        keyLog_.emplace(options.folder, journal_.nextRow());
    }
}

Writer::~Writer() {
    try {
        task_.cancel();
        worker_->awaitIdle(Worker::Lane::Writes);
        if (!writing_.isWritten) {
            write(writing_, true);
        }
        write(next_, true);
        if (keyLog_) {
            keyLog_->remove();
        }
    } catch (const std::exception&) {
        return;  // The key log stays, and the next start reads it.
    }
}

void Writer::change(Change change) {
    next_.changes.push_back(std::move(change));
    gate_.noteChange();
}

void Writer::appendEvents(std::string_view run, std::string_view events) {
    Journal::appendEntry(next_.entries, run, events);
    gate_.noteChange();
}

// Keys are logged only when no other change comes before them. So a crash never leaves a run's events
// without the seat or the score that goes with them.
void Writer::commit() {
    const bool logs = keyLog_ && mayLog_ && next_.changes.empty() && !next_.isAllLogged() &&
                      keyLog_->append(std::string_view{next_.entries}.substr(next_.logged));
    next_.logged = logs ? next_.entries.size() : next_.logged;
    // A few keys at a time, since a whole row of them would keep the worker busy for milliseconds, which
    // players feel where it shares a core with the game thread.
    if (!writingUpTo_) {
        index(next_);
    }
    if (!writingUpTo_ && (!next_.isAllLogged() || next_.logged >= kJournalRowSize)) {
        mayLog_ = keyLog_ && next_.isAllLogged() && keyLog_->endRow();
        if (keyLog_) {
            keyLog_->startNextRow();
        }
        writing_ = std::exchange(next_, {});
        writingUpTo_ = gate_.latest();
        submit();
    }
    if (logs) {
        gate_.noteSaved(gate_.latest());
    }
}

void Writer::submit() {
    const auto work = [this](const std::stop_token& /*stop*/) -> std::string {
        try {
            write(writing_, isShared_);  // Other processes know nothing of what this one leaves unfolded.
            return "";
        } catch (const std::exception& error) {
            return error.what();
        }
    };
    task_.start(*worker_, Worker::Lane::Writes, work, [this](const std::string& error) { finish(error); });
}

void Writer::finish(const std::string& error) {
    if (!writing_.isWritten) {
        mayLog_ = false;
        retry_.setFor(alarms_->now() + kBetweenTries);
        gate_.setFailure(Refusal{Reason::StoreFailing, {error}});
        return;
    }
    const CommitGate::Version version = std::exchange(writingUpTo_, std::nullopt).value_or(0);
    mayLog_ = true;
    gate_.setFailure(std::nullopt);
    gate_.noteSaved(version);
    commit();
}

void Writer::index(Batch& batch) {
    journal_.add(std::string_view{batch.entries}.substr(std::exchange(batch.indexed, batch.entries.size())));
}

void Writer::write(Batch& batch, bool foldsAll) {
    index(batch);
    database_.transaction([&] {
        for (const Change& change : batch.changes) {
            change(database_);
        }
        // Each game makes a few changes, so this folds short games as fast as they come.
        journal_.write(batch.runsToFold, foldsAll ? Journal::kEveryRun : batch.changes.size());
    });
    journal_.noteCommitted();
    batch.isWritten = true;
}

}  // namespace warren::storage::sqlite
