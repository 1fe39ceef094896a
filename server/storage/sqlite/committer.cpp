#include "server/storage/sqlite/committer.hpp"

#include <algorithm>
#include <utility>

#include "server/storage/sqlite/opening.hpp"
#include "server/storage/sqlite/size_limit.hpp"

namespace warren::storage::sqlite {

Committer::Committer(const StoreOptions& options)
    : database_{openDatabase(options)},
      secret_{database_.single("SELECT value FROM settings WHERE name = 'secret'").value_or("")} {
    journal_.recover(KeyLog::read(options.folder));
    database_.allowTidyingOnClose();
    prepareForLimit(database_, options);
}

Committer::Outcome Committer::write(Batch& batch, bool foldsAll) {
    Outcome outcome;
    try {
        for (const std::string& entries : std::exchange(batch.entries, {})) {
            journal_.add(entries);
        }
        writeAroundDamage(batch, foldsAll, outcome);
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

void Committer::writeAroundDamage(Batch& batch, bool foldsAll, Outcome& outcome) {
    // Leaving a unit out changes which pages the others touch, so one look may not find them all.
    constexpr int kMostTries = 5;
    for (int tries = 0; tries < kMostTries; ++tries) {
        try {
            attempt(batch, foldsAll);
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

void Committer::attempt(Batch& batch, bool foldsAll) {
    database_.transaction([&] {
        Journal::Wanted wanted;
        std::size_t changes = 0;
        for (Unit& unit : batch.units) {
            if (isRefused(unit)) {
                continue;
            }
            for (const Change& change : unit.changes) {
                change(database_);
                ++changes;
            }
            for (const Unit::Run& run : unit.runs) {
                wanted[run.id] += run.events;
            }
        }
        // Each game makes a few changes, so this folds short games as fast as they come.
        journal_.write(std::move(wanted), foldsAll ? Journal::kEveryRun : changes);
    });
    journal_.noteCommitted();
}

// SQLite writes nothing more in a transaction that has met damage, so each refusal starts another.
void Committer::refuseWhatFails(Batch& batch) {
    for (auto unit = batch.units.begin(); unit != batch.units.end();) {
        try {
            database_.rehearse([&] {
                for (; unit != batch.units.end(); ++unit) {
                    if (!isRefused(*unit)) {
                        rehearse(*unit);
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

void Committer::rehearse(const Unit& unit) {
    for (const Change& change : unit.changes) {
        change(database_);
    }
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
