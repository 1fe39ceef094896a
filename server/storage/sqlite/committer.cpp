#include "server/storage/sqlite/committer.hpp"

#include <algorithm>
#include <utility>

#include "server/storage/sqlite/migrations.hpp"
#include "server/storage/sqlite/opening.hpp"
#include "server/storage/sqlite/size_limit.hpp"

namespace warren::storage::sqlite {

Committer::Committer(const StoreOptions& options)
    : path_{databaseIn(options.folder)},
      database_{openDatabase(options)},
      secret_{database_.single("SELECT value FROM settings WHERE name = 'secret'").value_or("")} {
    if (!journal_.recover(KeyLog::read(options.folder))) {
        options.warn(
            "part of the journal is missing, as after a recovery from damage, so unfinished games may have "
            "lost keys that were answered");
    }
    migrate(database_, options.inform);
    database_.allowTidyingOnClose();
    prepareForLimit(database_, options);
}

Committer::Outcome Committer::write(Batch& batch, bool foldsAll) {
    Outcome outcome;
    try {
        for (const std::string& entries : std::exchange(batch.entries, {})) {
            journal_.add(entries);
        }
        writeWhatFits(batch, foldsAll, outcome);
    } catch (const std::exception& error) {
        outcome.error = error.what();
        return outcome;
    }
    for (const Unit& unit : batch.units) {
        if (unit.isRefused) {
            outcome.refused.push_back(unit.ticket);
            std::ranges::copy(unit.subjects, std::back_inserter(outcome.lostSubjects));
        }
    }
    if (batch.emptiesWriteAheadLog) {
        database_.emptyWriteAheadLog();
    }
    batch = {};
    return outcome;
}

// Chores give way, so that they never keep a player's change from being saved.
void Committer::writeWhatFits(Batch& batch, bool foldsAll, Outcome& outcome) {
    for (;; ++batch.step) {
        try {
            writeAroundDamage(batch, foldsAll, outcome);
            return;
        } catch (const SqliteError& error) {
            if (error.kind() != SqliteError::Kind::NoSpace) {
                throw;
            }
            // The failed transaction's pages may be all that fills the disk.
            database_.emptyWriteAheadLog();
            if (batch.step + 1 == kSteps.size()) {
                throw;
            }
        }
    }
}

void Committer::writeAroundDamage(Batch& batch, bool foldsAll, Outcome& outcome) {
    // Leaving a unit out changes which pages the others touch, so one look may not find them all.
    constexpr int kMostTries = 6;
    for (int tries = 0; tries < kMostTries; ++tries) {
        try {
            // If leaving out changes has not helped, the damage may be in the journal itself.
            attempt(batch, foldsAll, tries + 1 == kMostTries);
            outcome.kind = Outcome::Kind::Written;
            return;
        } catch (const SqliteError& error) {
            if (!error.isDamage()) {
                throw;
            }
            outcome.damage = error.what();
        }
        if (tries > 0) {
            journal_.stopShortening();
        }
        refuseWhatFails(batch);
    }
    outcome.kind = Outcome::Kind::BeyondSaving;
}

void Committer::attempt(Batch& batch, bool foldsAll, bool replacesJournal) {
    growBeforeChores(batch);
    database_.transaction([&] {
        Journal::Wanted wanted;
        std::size_t changes = 0;
        for (Unit& unit : batch.units) {
            if (isRefused(unit)) {
                continue;
            }
            apply(unit, kSteps.at(batch.step));
            changes += unit.changes.size();
            for (const Unit::Run& run : unit.runs) {
                wanted[run.id] += run.events;
            }
        }
        if (replacesJournal) {
            journal_.writeToNewTable(std::move(wanted));
            return;
        }
        // Each game makes a few changes, so this folds short games as fast as they come.
        journal_.write(std::move(wanted), foldsAll ? Journal::kEveryRun : changes);
    });
    journal_.noteCommitted();
}

// Once a chore has filled the disk, the write-ahead log can be emptied only if the file need not grow.
void Committer::growBeforeChores(const Batch& batch) {
    if (std::ranges::any_of(batch.units, [](const Unit& unit) { return !unit.chores.empty(); }) &&
        std::cmp_greater(database_.number("PRAGMA page_count") * database_.number("PRAGMA page_size"),
                         sizeOfFile(path_))) {
        database_.emptyWriteAheadLog();
    }
}

// SQLite writes nothing more in a transaction that has met damage, so each refusal starts another.
void Committer::refuseWhatFails(Batch& batch) {
    for (auto unit = batch.units.begin(); unit != batch.units.end();) {
        try {
            database_.rehearse([&] {
                for (; unit != batch.units.end(); ++unit) {
                    if (!isRefused(*unit)) {
                        rehearse(*unit, kSteps.at(batch.step));
                    }
                }
            });
        } catch (const SqliteError& error) {
            if (!error.isDamage() || unit == batch.units.end()) {
                throw;
            }
            unit->isRefused = true;
            lostSubjects_.insert(unit->subjects.begin(), unit->subjects.end());
            ++unit;
        }
    }
}

void Committer::apply(const Unit& unit, Step step) {
    for (const Change& change : unit.changes) {
        change(database_);
    }
    for (const Chore& chore : unit.chores) {
        chore(database_, step);
    }
}

void Committer::rehearse(const Unit& unit, Step step) {
    apply(unit, step);
    for (const Unit::Run& run : unit.runs) {
        Journal::insertEvents(database_, run.id, run.events);
    }
}

bool Committer::isRefused(Unit& unit) {
    const auto isLost = [this](const std::string& subject) { return lostSubjects_.contains(subject); };
    if (std::ranges::any_of(unit.subjects, isLost)) {
        unit.isRefused = true;
        lostSubjects_.insert(unit.subjects.begin(), unit.subjects.end());
    }
    return unit.isRefused;
}

}  // namespace warren::storage::sqlite
