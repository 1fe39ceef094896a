#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "server/storage/commit_gate.hpp"
#include "server/storage/sqlite/data_folder.hpp"
#include "server/storage/sqlite/journal.hpp"
#include "server/storage/sqlite/step.hpp"

namespace warren::storage::sqlite {

/// Runs on the worker, and again if its transaction fails.
using Change = std::function<void(Database&)>;
/// Deleting, which can wait for another time. It does no more than the step allows, which may be nothing.
using Chore = std::function<void(Database&, Step)>;

/// The changes under one ticket, which are saved together or not at all.
struct Unit {
    struct Run {
        std::string id;
        /// Those that came after the changes, and so must not be saved without them.
        std::string events;
    };

    CommitGate::Ticket ticket = 0;
    std::vector<Change> changes;
    std::vector<Chore> chores;
    /// The codes and ids of the rooms and runs that it changes.
    std::vector<std::string> subjects;
    /// All of their events are put where readers look for them.
    std::vector<Run> runs;
    bool isRefused = false;
};

/// What one transaction writes.
struct Batch {
    std::deque<Unit> units;
    /// Journal entries, in pieces, so that a long backlog is never copied to make room.
    std::vector<std::string> entries;
    bool emptiesWriteAheadLog = false;
    /// Which of `kSteps` its chores take.
    std::size_t step = 0;
};

/// The database's one writing connection. It is for one thread at a time, usually the worker.
class Committer {
public:
    struct Outcome {
        enum class Kind : std::uint8_t { Written, Failed, BeyondSaving };

        Kind kind = Kind::Failed;
        /// Why it failed.
        std::string error;
        /// What SQLite said, if it met damage.
        std::string damage;
        /// The units that touch the damage, and were left out.
        std::vector<CommitGate::Ticket> refused;
        std::vector<std::string> lostSubjects;
    };

    /// Opens the database, and recovers what an earlier process left. Throws `std::runtime_error`.
    explicit Committer(const StoreOptions& options);

    /// Random characters, the same for the database's whole life.
    [[nodiscard]] const std::string& secret() const { return secret_; }
    [[nodiscard]] Journal& journal() { return journal_; }
    [[nodiscard]] Database& database() { return database_; }

    /// Once it is written the batch is emptied, so that its memory is freed on this thread. After a failure
    /// it can be given again.
    [[nodiscard]] Outcome write(Batch& batch, bool foldsAll);

private:
    void writeWhatFits(Batch& batch, bool foldsAll, Outcome& outcome);
    void writeAroundDamage(Batch& batch, bool foldsAll, Outcome& outcome);
    void attempt(Batch& batch, bool foldsAll, bool replacesJournal);
    void growBeforeChores(const Batch& batch);
    void refuseWhatFails(Batch& batch);
    void apply(const Unit& unit, Step step);
    void rehearse(const Unit& unit, Step step);
    /// Also true for a unit that follows a refused one of the same room or run.
    bool isRefused(Unit& unit);

    std::string path_;
    Database database_;
    Journal journal_{database_};
    std::string secret_;
    std::set<std::string> lostSubjects_;
};

}  // namespace warren::storage::sqlite
