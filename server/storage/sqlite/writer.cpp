#include "server/storage/sqlite/writer.hpp"

#include <algorithm>
#include <utility>

#include "server/storage/sqlite/opening.hpp"

namespace warren::storage::sqlite {
namespace {

using WriteResult = Committer::Outcome::Kind;

constexpr std::chrono::milliseconds kBetweenTries{500};
// Logged keys become a journal row once there are this many bytes of them.
constexpr std::size_t kJournalRowSize = std::size_t{128} << 10U;
// More than these would hold up the game thread, so they are left to a transaction.
constexpr std::size_t kMostLoggedAtOnce = std::size_t{256} << 10U;
constexpr std::size_t kMostIndexedAtOnce = std::size_t{16} << 10U;
// While saving fails, no game is begun once this many units wait: some 10 MB.
constexpr std::size_t kMostUnitsWaiting = 10'000;

}  // namespace

Writer::Writer(const StoreOptions& options, Worker& worker, Alarms& alarms)
    : worker_{&worker},
      alarms_{&alarms},
      folder_{options.folder},
      isShared_{options.tenancy == Tenancy::Shared},
      committer_{options} {
    if (isShared_) {
        return;
    }
    // What the old key log held is in the write-ahead log, which is safe only once its name is on the disk
    // too.
    syncPath(folder_);
    if (options.syncsEachCommit) {
        KeyLog::remove(folder_);
    } else {
        keyLog_.emplace(folder_, committer_.journal().nextRow());
        mayLog_ = true;
    }
}

Writer::~Writer() {
    try {
        task_.cancel();
        worker_->awaitIdle(Worker::Lane::Writes);
        if (writingUpTo_ && !isBeyondSaving_ && outcome_.kind == WriteResult::Failed) {
            outcome_ = committer_.write(writing_, true);
        }
        if (writingUpTo_ && outcome_.kind != WriteResult::Written) {
            return;  // The key log stays, and the next start reads it.
        }
        takeLateKeys(outcome_);
        next_.entries.push_back(std::move(unlogged_));
        if (committer_.write(next_, true).kind == WriteResult::Written && keyLog_) {
            KeyLog::remove(folder_);
        }
    } catch (const std::exception&) {
        return;
    }
}

Writer::Ticket Writer::change(Change change) {
    if (isBeyondSaving_) {
        gate_.noteAddition(CommitGate::kNever);
        return CommitGate::kNever;
    }
    Unit& unit = openUnit();
    unit.changes.push_back(std::move(change));
    return unit.ticket;
}

Writer::Ticket Writer::addChore(Chore chore) {
    if (isBeyondSaving_) {
        gate_.noteAddition(CommitGate::kNever);
        return CommitGate::kNever;
    }
    Unit& unit = openUnit();
    unit.chores.push_back(std::move(chore));
    return unit.ticket;
}

void Writer::noteRoom(const std::string& code) {
    if (isBeyondSaving_) {
        lostSubjects_.insert(code);
    } else {
        noteSubject(openUnit(), code);
    }
}

void Writer::noteRun(const std::string& id) {
    if (isBeyondSaving_) {
        lostSubjects_.insert(id);
    } else if (Unit& unit = openUnit(); ticketOf(id) != unit.ticket) {
        noteSubject(unit, id);
        unit.runs.push_back({id, ""});
    }
}

void Writer::appendEvents(const std::string& run, std::string_view events) {
    const Ticket ticket = ticketOf(run);
    if (isBeyondSaving_ && (ticket > writtenUpTo_ || !mayLog_)) {
        gate_.noteAddition(CommitGate::kNever);
    } else if (ticket <= writtenUpTo_) {
        Journal::appendEntry(unlogged_, run, events);
        gate_.noteKey();
    } else if (ticket == CommitGate::kNever) {
        gate_.noteAddition(ticket);
    } else if (const bool isBeingWritten = ticket <= writingUpTo_.value_or(0); isBeingWritten && mayLog_) {
        Journal::appendEntry(lateKeys_[ticket], run, events);
        gate_.noteAddition(ticket);
    } else {
        if (isBeingWritten) {
            noteRun(run);
        }
        Unit& unit = *lastChanges_.at(run).unit;
        std::ranges::find(unit.runs, run, &Unit::Run::id)->events += events;
        gate_.noteAddition(unit.ticket);
    }
}

Writer::Ticket Writer::changeAlone(Change change) {
    this->change(std::move(change));
    return gate_.takeTicket();
}

void Writer::emptyWriteAheadLog() {
    next_.emptiesWriteAheadLog = true;
    changeAlone([](Database& /*unused*/) {});
}

Writer::Ticket Writer::ticketOf(const std::string& subject) const {
    if (lostSubjects_.contains(subject)) {
        return CommitGate::kNever;
    }
    const auto found = lastChanges_.find(subject);
    return found == lastChanges_.end() ? 0 : found->second.ticket;
}

std::optional<Refusal> Writer::whyNoNewGame() const {
    if (isBeyondSaving_) {
        return Refusal{Reason::StoreDamaged};
    }
    return next_.units.size() + unitsWriting_ >= kMostUnitsWaiting ? gate_.failure() : std::nullopt;
}

void Writer::noteDamage(const std::string& finding) {
    gate_.noteDamage(damageReport(folder_, finding));
}

Unit& Writer::openUnit() {
    if (next_.units.empty() || next_.units.back().ticket != gate_.untaken()) {
        next_.units.emplace_back().ticket = gate_.noteChange();
    }
    return next_.units.back();
}

void Writer::noteSubject(Unit& unit, const std::string& subject) {
    forgetWritten(2);
    unit.subjects.push_back(subject);
    lastChanges_[subject] = {unit.ticket, &unit};
    subjectsInOrder_.emplace_back(unit.ticket, subject);
}

// A few at a time, since one transaction may have had thousands.
void Writer::forgetWritten(int most) {
    for (; most > 0 && !subjectsInOrder_.empty() && subjectsInOrder_.front().first <= writtenUpTo_; --most) {
        const auto& [ticket, subject] = subjectsInOrder_.front();
        if (const auto last = lastChanges_.find(subject);
            last != lastChanges_.end() && last->second.ticket == ticket) {
            lastChanges_.erase(last);
        }
        subjectsInOrder_.pop_front();
    }
}

void Writer::commit() {
    logKeys();
    forgetWritten(64);
    if (!writingUpTo_ && (!unlogged_.empty() || !next_.units.empty() || loggedBytes_ >= kJournalRowSize)) {
        startTransaction();
    }
}

void Writer::logKeys() {
    if (!keyLog_ || !mayLog_ || unlogged_.empty()) {
        return;
    }
    mayLog_ = unlogged_.size() <= kMostLoggedAtOnce && keyLog_->append(unlogged_);
    if (!mayLog_) {
        return;
    }
    // A few keys at a time, since a whole row of them would keep the worker busy for milliseconds, which
    // players feel where it shares a core with the game thread.
    static_assert(kMostIndexedAtOnce < kJournalRowSize, "a backlog of two rows must fail on its first");
    const std::size_t backlog = next_.entries.empty() ? 0 : next_.entries.front().size();
    if (!writingUpTo_ && backlog + unlogged_.size() <= kMostIndexedAtOnce) {
        for (const std::string& duringLastTransaction : std::exchange(next_.entries, {})) {
            committer_.journal().add(duringLastTransaction);
        }
        committer_.journal().add(unlogged_);
    } else if (next_.entries.empty() || next_.entries.back().size() >= kJournalRowSize) {
        next_.entries.push_back(unlogged_);
    } else {
        next_.entries.back() += unlogged_;
    }
    loggedBytes_ += unlogged_.size();
    unlogged_.clear();
    gate_.noteLogged();
}

void Writer::startTransaction() {
    mayLog_ = keyLog_ && unlogged_.empty() && keyLog_->endRow();
    if (keyLog_) {
        keyLog_->startNextRow();
    }
    if (!unlogged_.empty()) {
        next_.entries.push_back(std::exchange(unlogged_, {}));
    }
    unitsWriting_ = next_.units.size();
    std::swap(writing_, next_);
    loggedBytes_ = 0;
    writingUpTo_ = gate_.latest();
    submit();
}

void Writer::submit() {
    outcome_ = {};
    const auto work = [this](const std::stop_token& /*stop*/) {
        // Other processes know nothing of what this one leaves unfolded.
        outcome_ = committer_.write(writing_, isShared_);
        if (keyLog_ && outcome_.kind == WriteResult::Written) {
            keyLog_->shrinkSpareFile();
        }
        return true;
    };
    task_.start(*worker_, Worker::Lane::Writes, work,
                [this](bool /*hasRun*/) { finish(std::exchange(outcome_, {})); });
}

void Writer::finish(Committer::Outcome outcome) {
    if (!outcome.damage.empty()) {
        noteDamage(outcome.damage);
    }
    if (outcome.kind == WriteResult::Failed) {
        retry_.setFor(alarms_->now() + kBetweenTries);
        gate_.setFailure(Refusal{Reason::StoreFailing, {std::move(outcome.error)}});
        return;
    }
    gate_.setFailure(std::nullopt);
    if (outcome.kind == WriteResult::BeyondSaving) {
        // The transaction counts as under way for good, so the log keeps its keys and takes more until it is
        // full.
        isBeyondSaving_ = true;
        gate_.refuseTheRest();
        return;
    }
    for (const Ticket ticket : outcome.refused) {
        gate_.noteRefused(ticket);
    }
    lostSubjects_.insert(outcome.lostSubjects.begin(), outcome.lostSubjects.end());
    writtenUpTo_ = std::exchange(writingUpTo_, std::nullopt).value_or(0);
    mayLog_ = keyLog_.has_value();

    const Ticket beforeLateKeys = lateKeys_.empty() ? writtenUpTo_ : lateKeys_.begin()->first - 1;
    takeLateKeys(outcome);
    logKeys();
    // If the log has not taken them, their tickets stay shut until the next transaction has.
    const Ticket saved = unlogged_.empty() ? writtenUpTo_ : beforeLateKeys;
    commit();
    gate_.noteSaved(saved);
}

void Writer::takeLateKeys(const Committer::Outcome& outcome) {
    for (const auto& [ticket, entries] : std::exchange(lateKeys_, {})) {
        if (!std::ranges::binary_search(outcome.refused, ticket)) {
            unlogged_ += entries;
        }
    }
}

}  // namespace warren::storage::sqlite
