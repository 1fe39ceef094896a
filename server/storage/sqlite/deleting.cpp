#include "server/storage/sqlite/deleting.hpp"

namespace warren::storage::sqlite {

long long freePagesOf(Database& database) {
    return database.number("PRAGMA freelist_count");
}

bool isKeptRun(Database& database, const std::string& id) {
    return database
        .query(
            "SELECT 1 FROM rooms WHERE run = ?1 UNION ALL SELECT 1 FROM scores WHERE run = ?1"
            " UNION ALL SELECT 1 FROM ghosts WHERE run = ?1",
            {id})
        .next();
}

void deleteRun(Database& database, const std::string& id) {
    deleteReplay(database, id);
    database.run("DELETE FROM results WHERE run = ?", {id});
}

void deleteReplay(Database& database, const std::string& id) {
    database.run("DELETE FROM events WHERE run = ?", {id});
    database.run("DELETE FROM runs WHERE id = ?", {id});
    database.run("DELETE FROM expiring_runs WHERE run = ?", {id});
}

std::vector<std::string> expiredRuns(Database& database, Date before, std::size_t most) {
    return database.column(
        "SELECT run FROM expiring_runs AS old WHERE finished < ?"
        " AND NOT EXISTS (SELECT 1 FROM rooms WHERE run = old.run)"
        " AND NOT EXISTS (SELECT 1 FROM scores WHERE run = old.run)"
        " AND NOT EXISTS (SELECT 1 FROM ghosts WHERE run = old.run) ORDER BY finished LIMIT ?",
        {valueOf(before), static_cast<long long>(most)});
}

// A Warren of format 1 may have played the run on since it was marked, and then only the mark goes.
void deleteExpiringRun(Database& database, const std::string& id) {
    if (database
            .query("SELECT 1 FROM runs JOIN expiring_runs ON run = id AND runs.finished = "
                   "expiring_runs.finished WHERE id = ?",
                   {id})
            .next()) {
        deleteRun(database, id);
    } else {
        database.run("DELETE FROM expiring_runs WHERE run = ?", {id});
    }
}

std::size_t expireRuns(Database& database, Date before, Step step) {
    const long long mostFree = freePagesOf(database) + step.pages;
    std::size_t count = 0;
    for (const std::string& id : expiredRuns(database, before, step.rows)) {
        if (freePagesOf(database) >= mostFree) {
            break;
        }
        deleteExpiringRun(database, id);
        ++count;
    }
    return count;
}

}  // namespace warren::storage::sqlite
