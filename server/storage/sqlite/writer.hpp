#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/runtime/clock.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/commit_gate.hpp"
#include "server/storage/sqlite/data_folder.hpp"
#include "server/storage/sqlite/journal.hpp"

namespace warren::storage::sqlite {

/// Gathers the game thread's changes, and has the worker write them, one transaction at a time. Changes
/// that come meanwhile share the next one. Keys alone go to the key log, and wait for no transaction.
class Writer {
public:
    /// Runs on the worker, and again if its transaction fails.
    using Change = std::function<void(Database&)>;

    /// Opens the database, and recovers what an earlier process left. Throws `std::runtime_error`.
    Writer(const StoreOptions& options, Worker& worker, Alarms& alarms);
    Writer(const Writer&) = delete;
    Writer(Writer&&) = delete;
    Writer& operator=(const Writer&) = delete;
    Writer& operator=(Writer&&) = delete;
    /// Writes what is left, so that after a clean stop the database is whole by itself.
    ~Writer();

    [[nodiscard]] CommitGate& gate() { return gate_; }
    /// Random characters, the same for the database's whole life.
    [[nodiscard]] const std::string& secret() const { return secret_; }

    void change(Change change);
    void appendEvents(std::string_view run, std::string_view events);
    /// Has the next transaction put all of the run's events where readers look for them.
    void fold(std::string run) { next_.runsToFold.push_back(std::move(run)); }

private:
    struct Batch {
        std::vector<Change> changes;
        std::vector<std::string> runsToFold;
        /// Journal entries.
        std::string entries;
        /// How many of their bytes are in the key log.
        std::size_t logged = 0;
        /// How many of them the journal has been given.
        std::size_t indexed = 0;
        bool isWritten = false;

        [[nodiscard]] bool isAllLogged() const { return changes.empty() && logged == entries.size(); }
    };

    void commit();
    void submit();
    void finish(const std::string& error);
    void index(Batch& batch);
    void write(Batch& batch, bool foldsAll);

    Worker* worker_;
    bool isShared_;
    std::string secret_;
    CommitGate gate_{[this] { commit(); }};
    /// Not where each commit must reach the disk, or other processes read the store.
    std::optional<KeyLog> keyLog_;
    Batch next_;
    /// Nothing while no transaction is under way or waiting to be tried again.
    std::optional<CommitGate::Version> writingUpTo_;
    /// That transaction holds nothing that is not in the key log, so later keys may be logged after it.
    bool mayLog_ = true;
    Task task_;
    Alarm retry_;
    Alarms* alarms_;

    // While `task_` is running, only the worker touches these.
    Database database_;
    Journal journal_{database_};
    Batch writing_{.changes = {}, .runsToFold = {}, .entries = {}, .isWritten = true};
};

}  // namespace warren::storage::sqlite
