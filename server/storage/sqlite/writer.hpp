#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/runtime/clock.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/sqlite/committer.hpp"

namespace warren::storage::sqlite {

/// Gathers the game thread's changes, and has the worker write them, one transaction at a time. Changes
/// that come meanwhile share the next one.
///
/// Keys go to the key log, and wait for no transaction, unless their run has a change that is not yet
/// written. So a crash never leaves a run's events without the seat or the score that goes with them.
class Writer {
public:
    using Ticket = CommitGate::Ticket;

    /// Opens the database, and recovers what an earlier process left. Throws `std::runtime_error`.
    Writer(const StoreOptions& options, Worker& worker, Alarms& alarms);
    Writer(const Writer&) = delete;
    Writer(Writer&&) = delete;
    Writer& operator=(const Writer&) = delete;
    Writer& operator=(Writer&&) = delete;
    /// Writes what is left, so that after a clean stop the database is whole by itself.
    ~Writer();

    [[nodiscard]] CommitGate& gate() { return gate_; }
    [[nodiscard]] const std::string& secret() const { return committer_.secret(); }

    /// Only for the opening of the store, before any change.
    [[nodiscard]] Database& database() { return committer_.database(); }

    // These all go under the gate's next ticket.
    Ticket change(Change change);
    Ticket addChore(Chore chore);
    /// The change is to the room with that code.
    void noteRoom(const std::string& code);
    /// The change is to that run, or its room. All of its events are put where readers look for them.
    void noteRun(const std::string& id);
    void appendEvents(const std::string& run, std::string_view events);

    /// For a change that no room's output is to wait for.
    Ticket changeAlone(Change change);
    /// Soon gives the write-ahead log's space back.
    void emptyWriteAheadLog();

    /// Of the last change to a room or a run, by its code or id. It may be 0 once that is written.
    [[nodiscard]] Ticket ticketOf(const std::string& subject) const;
    /// Nothing if a new game can be saved, or can wait in memory until saving works.
    [[nodiscard]] std::optional<Refusal> whyNoNewGame() const;
    void noteDamage(const std::string& finding);

private:
    struct LastChange {
        Ticket ticket = 0;
        /// Only while it is in `next_`.
        Unit* unit = nullptr;
    };

    Unit& openUnit();
    void noteSubject(Unit& unit, const std::string& subject);
    void forgetWritten(int most);
    void commit();
    void logKeys();
    void startTransaction();
    void submit();
    void finish(Committer::Outcome outcome);
    void takeLateKeys(const Committer::Outcome& outcome);

    Worker* worker_;
    Alarms* alarms_;
    std::string folder_;
    bool isShared_;
    CommitGate gate_{[this] { commit(); }};

    // While `task_` is running, only the worker touches these.
    Committer committer_;
    Batch writing_;
    Committer::Outcome outcome_;

    /// Not where each key must reach the disk, or other processes read the store.
    std::optional<KeyLog> keyLog_;
    /// The log has no gap: every earlier key is in it, in the database, or waits for its run's change.
    bool mayLog_ = false;
    /// Journal entries that are in neither the log nor a batch.
    std::string unlogged_;
    /// How many bytes of entries the log has for `next_`.
    std::size_t loggedBytes_ = 0;
    /// Journal entries of the runs whose change is being written, by its ticket. They are logged after it.
    std::map<Ticket, std::string> lateKeys_;

    Batch next_;
    std::map<std::string, LastChange> lastChanges_;
    /// The same subjects, in the order of their changes.
    std::deque<std::pair<Ticket, std::string>> subjectsInOrder_;
    /// Rooms and runs that have lost a change to damage.
    std::set<std::string> lostSubjects_;
    bool isBeyondSaving_ = false;

    Ticket writtenUpTo_ = 0;
    /// Nothing while no transaction is under way or waiting to be tried again.
    std::optional<Ticket> writingUpTo_;
    std::size_t unitsWriting_ = 0;
    Task task_;
    Alarm retry_{*alarms_, [this] { submit(); }};
};

}  // namespace warren::storage::sqlite
