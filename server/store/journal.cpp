#include "server/store/journal.hpp"

#include <map>

#include "common/wire.hpp"

namespace warren::store {
namespace {

// Reading a run, and starting after a crash, go through the whole journal. These keep that to a millisecond
// or two.
constexpr std::size_t kMostUnfoldedBytes = 500'000;
constexpr std::size_t kMostUnfoldedRows = 5'000;

template <typename Visit>
void forEachEntry(Database& database, Visit visit) {
    for (Rows rows = database.query("SELECT batch FROM journal ORDER BY number"); rows.next();) {
        const std::string batch = rows.bytes(0);
        try {
            for (WireReader wire{batch}; !wire.isAtEnd();) {
                const std::string_view run = wire.text();
                visit(run, wire.text());
            }
        } catch (const ProtocolError&) {
            throw SqliteError{"the journal is damaged"};
        }
    }
}

}  // namespace

void Journal::add(std::string_view run, std::string_view events) {
    WireWriter wire{batch_};
    wire.text(run);
    wire.text(events);
}

bool Journal::isLong() const {
    return unfoldedBytes_ > kMostUnfoldedBytes || unfoldedRows_ > kMostUnfoldedRows;
}

void Journal::writeBatch() {
    if (hasBatch()) {
        database_->run("INSERT INTO journal (batch) VALUES (?)", {Blob{batch_}});
    }
}

void Journal::fold() {
    std::map<std::string, std::string> eventsByRun;
    forEachEntry(*database_, [&](std::string_view run, std::string_view events) {
        eventsByRun[std::string{run}] += events;
    });
    for (const auto& [run, events] : eventsByRun) {
        database_->run("INSERT INTO events (run, bytes) SELECT id, ? FROM runs WHERE id = ?",
                       {Blob{events}, run});
    }
    database_->run("DELETE FROM journal");
}

void Journal::noteCommitted(bool folded) {
    unfoldedBytes_ = folded ? 0 : unfoldedBytes_ + batch_.size();
    unfoldedRows_ = folded ? 0 : unfoldedRows_ + 1;
    batch_.clear();
}

std::string Journal::eventsOf(const std::string& run) {
    std::string all;
    for (Rows rows = database_->query("SELECT bytes FROM events WHERE run = ? ORDER BY number", {run});
         rows.next();) {
        all += rows.bytes(0);
    }
    forEachEntry(*database_,
                 [&](std::string_view owner, std::string_view events) { all += owner == run ? events : ""; });
    return all;
}

}  // namespace warren::store
