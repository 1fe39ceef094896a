#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/storage/sqlite/database.hpp"
#include "server/storage/sqlite/store.hpp"
#include "tests/support/fake_server.hpp"

namespace warren::test {

/// Each event is told apart by its time.
using TimesByRun = std::map<std::string, std::vector<match::GameTime>>;

[[nodiscard]] storage::SavedRun anyRun();

/// The real store with no application above it, and a worker that works only when told to.
struct OpenedStore {
    using Ticket = storage::CommitGate::Ticket;

    explicit OpenedStore(const storage::sqlite::StoreOptions& options)
        : store{storage::sqlite::openStore(options, runtime, runtime.alarms())} {}

    [[nodiscard]] storage::CommitGate& gate() const { return store->gate(); }
    [[nodiscard]] Ticket saveRun(const std::string& run) const;
    /// Adds its time to `played`.
    Ticket pressKey(const std::string& run, TimesByRun& played,
                    match::GameTime gap = match::GameTime{1}) const;
    /// Does all jobs, and lets that time pass.
    void wait(Duration time = {});
    /// To the end of a round. False if a step is refused.
    [[nodiscard]] bool prune();
    /// What is stored of the same runs.
    [[nodiscard]] TimesByRun eventsOf(const TimesByRun& runs);

    FakeRuntime runtime;
    std::unique_ptr<storage::Store> store;
};

/// What a server would find of those runs, if the process that uses the folder died now.
[[nodiscard]] TimesByRun eventsAfterKill(const std::string& folder, const TimesByRun& runs);

/// Gives the folder's database the tables of format 1, with the same rooms, runs and scores.
void downgradeToFormat1(const std::string& folder);

/// A connection to the folder's database, as another program would have.
[[nodiscard]] inline storage::sqlite::Database databaseOf(const std::string& folder) {
    return storage::sqlite::Database{storage::sqlite::databaseIn(folder)};
}

}  // namespace warren::test
