#include "common/unicode.hpp"
#include "server/storage/sqlite/deleting.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

void writeResults(Database& database, const std::string& id, const SavedRun& run) {
    const Value none = std::nullopt;
    database.run("DELETE FROM results WHERE run = ?", {id});  // An undo takes a result back.
    for (const auto& [seat, name, outcome, place, points, finish] : run.finalScores) {
        database.run("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {valueOf(run.finished), id, run.room, run.record.game.name,
                      static_cast<long long>(run.record.mode), static_cast<long long>(seat), name,
                      static_cast<long long>(outcome), place, points ? Value{*points} : none,
                      finish ? Value{finish->moves} : none, finish ? Value{finish->time.count()} : none});
    }
}

template <typename Enum>
Enum enumIn(const Rows& row, int column, Enum last) {
    return static_cast<Enum>(std::clamp(row.number(column).value_or(0), 0LL, static_cast<long long>(last)));
}

std::vector<ResultRow> readResults(Database& database, long long after) {
    std::vector<ResultRow> results;
    // Few enough for the game thread to word them in one turn.
    for (Rows row =
             database.query("SELECT * FROM results WHERE number > ? ORDER BY number LIMIT 200", {after});
         row.next();) {
        match::FinalScore score{enumIn(row, 6, match::kSeats - 1), row.bytes(7),
                                enumIn(row, 8, match::FinalScore::Outcome::Left),
                                static_cast<int>(row.number(9).value_or(0)), row.number(10)};
        if (const std::optional<long long> moves = row.number(11)) {
            score.finish = {match::GameTime{row.number(12).value_or(0)}, *moves};
        }
        results.push_back({row.number(0).value_or(0), row.date(1).value_or(Date{}), row.bytes(2),
                           row.bytes(3), row.bytes(4), enumIn(row, 5, match::Mode::Race), std::move(score)});
    }
    return results;
}

class SqliteRuns final : public RunRepository, Backend {
public:
    explicit SqliteRuns(const Backend& backend) : Backend{backend} {}

    void save(const std::string& id, const SavedRun& run, std::string summary) override {
        const CommitGate::Ticket ticket =
            writer->change([games = games, id, run, summary = std::move(summary)](Database& database) {
                const std::string record = encode(run.record, games->keep(database, run.record.game.game));
                database.run("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?)",
                             {id, Blob{record}, valueOf(run.finished), valueOf(run.shownFrom), summary});
                writeResults(database, id, run);
                if (run.expires) {
                    database.run("INSERT OR REPLACE INTO expiring_runs VALUES (?, ?)",
                                 {id, valueOf(run.finished)});
                } else {
                    database.run("DELETE FROM expiring_runs WHERE run = ?", {id});
                }
            });
        writer->noteRun(id);
        if (!run.room.empty()) {
            writer->noteRoom(run.room);
        }
        lastShown_ = run.shownFrom ? ticket : lastShown_;
    }

    void append(const std::string& id, const match::Event& event, match::GameTime sinceLast) override {
        writer->appendEvents(id, encode(event, sinceLast));
    }

    void beginWith(const std::string& id, std::vector<match::Event> events) override {
        if (events.empty()) {
            return;
        }
        writer->change([id, events = std::move(events)](Database& database) {
            database.run("INSERT INTO events (run, bytes) VALUES (?, ?)", {id, Blob{encode(events)}});
        });
        writer->noteRun(id);
    }

    // It looks first, so that an idle server writes nothing.
    void expire(Date date, Callback<std::size_t> done) override {
        const auto query = [date](Database& database) { return !expiredRuns(database, date, 1).empty(); };
        readers->read(query, done.after<bool>([this, date, done](bool hasAny) {
            if (hasAny) {
                doChore([date](Database& from, Step step) { return expireRuns(from, date, step); }, done);
            } else {
                done(std::size_t{0});
            }
        }));
    }

    void find(const std::string& id, Callback<std::optional<SavedRun>> done) override {
        readers->read([games = games, id](Database& from) { return readRun(from, *games, id); }, done,
                      {.after = writer->ticketOf(id), .needsIt = true});
    }

    void latest(Date now, int most, Callback<Listings> done) override {
        static constexpr const char* kSql =
            "SELECT id, summary, shown_from FROM runs WHERE shown_from <= ? ORDER BY shown_from DESC LIMIT ?";
        const auto query = [=](Database& from) { return listingsIn(from.query(kSql, {valueOf(now), most})); };
        readers->read(query, done, {.after = lastShown_});
    }

    void results(long long after, Callback<std::vector<ResultRow>> done) override {
        readers->read([after](Database& from) { return readResults(from, after); }, done,
                      {.after = after == 0 ? writer->gate().latestChange() : 0});
    }

private:
    CommitGate::Ticket lastShown_ = 0;
};

}  // namespace

std::unique_ptr<RunRepository> makeRuns(const Backend& backend) {
    return std::make_unique<SqliteRuns>(backend);
}

std::optional<SavedRun> readRun(Database& database, GameRepository& games, const std::string& id) {
    Rows run = database.query("SELECT record, finished, shown_from FROM runs WHERE id = ?", {id});
    if (!run.next()) {
        return std::nullopt;
    }
    std::string events;
    for (Rows rows = database.query("SELECT bytes FROM events WHERE run = ? ORDER BY number", {id});
         rows.next();) {
        events += rows.bytes(0);
    }
    return SavedRun{decodeRun(run.bytes(0), events, games.loader(database)), run.date(1), run.date(2)};
}

Listings listingsIn(Rows rows) {
    Listings listings;
    while (rows.next()) {
        listings.push_back({rows.bytes(0), printable(rows.bytes(1)), rows.date(2).value_or(Date{})});
    }
    return listings;
}

}  // namespace warren::storage::sqlite
