#include "server/storage/sqlite/forgetting.hpp"

#include "common/names.hpp"
#include "server/storage/sqlite/codec.hpp"
#include "server/storage/sqlite/deleting.hpp"

namespace warren::storage::sqlite {
namespace {

// A room cannot be loaded without its last run, or its ghost's. So those stay, without the name, and count
// as unfinished, which nobody can watch.
void removeNameFrom(Database& database, const std::string& id, const std::string& name) {
    const std::string bytes = database.single("SELECT record FROM runs WHERE id = ?", {id}).value_or("");
    std::optional<match::RunRecord> run = decodePlayers(bytes);
    if (!run) {
        return;
    }
    std::ranges::replace(run->names, lowered(name), "someone", lowered);
    const std::string record = encode(*run, decodeHead(bytes).value_or(RecordHead{}).gameHash);
    database.run("UPDATE runs SET record = ?, finished = NULL, shown_from = NULL, summary = '' WHERE id = ?",
                 {Blob{record}, id});
}

}  // namespace

std::vector<std::string> storedNamesLike(Database& database, const std::string& name) {
    std::vector<std::string> names;
    for (Rows rows = database.query("SELECT name FROM scores UNION SELECT name FROM results"); rows.next();) {
        if (std::string stored = rows.bytes(0); isSameName(stored, name)) {
            names.push_back(std::move(stored));
        }
    }
    return names;
}

Forgotten forgetSome(Database& database, const std::string& name, Step step) {
    const long long mostFree = freePagesOf(database) + step.pages;
    for (const char* sql : {"DELETE FROM progress WHERE name = ?", "DELETE FROM days_won WHERE name = ?",
                            "DELETE FROM ladders WHERE name = ?", "DELETE FROM last_played WHERE name = ?"}) {
        database.run(sql, {name});
    }
    Forgotten forgotten;
    while (forgotten.runs < step.rows && freePagesOf(database) < mostFree) {
        const std::optional<std::string> id = database.single(
            "SELECT run FROM scores WHERE name = ?1 UNION ALL SELECT run FROM results WHERE name = ?1 LIMIT "
            "1",
            {name});
        if (!id) {
            break;
        }
        forgotten.scores +=
            database.column("DELETE FROM scores WHERE run = ? AND name = ? RETURNING 1", {*id, name}).size();
        // Those who played with them keep their own results.
        database.run("DELETE FROM results WHERE run = ? AND +name = ?", {*id, name});
        isKeptRun(database, *id) ? removeNameFrom(database, *id, name) : deleteReplay(database, *id);
        ++forgotten.runs;
    }
    return forgotten;
}

}  // namespace warren::storage::sqlite
