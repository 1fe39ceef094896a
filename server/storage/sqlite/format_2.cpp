#include "server/storage/sqlite/format_2.hpp"

#include <algorithm>
#include <map>

#include "common/names.hpp"
#include "server/game/kind.hpp"
#include "server/match/start_match.hpp"
#include "server/storage/sqlite/game_repository.hpp"

namespace warren::storage::sqlite {
namespace {

// Some databases of format 1 have what the first paragraph makes.
constexpr const char* kFormat2Tables = R"(
    CREATE TABLE IF NOT EXISTS expiring_runs (run TEXT PRIMARY KEY, finished INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS expiring_runs_by_age ON expiring_runs (finished);
    CREATE TABLE IF NOT EXISTS ghosts (room TEXT PRIMARY KEY, run TEXT NOT NULL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS ghosts_by_run ON ghosts (run);
    CREATE INDEX IF NOT EXISTS rooms_by_run ON rooms (run);
    DROP INDEX IF EXISTS scores_by_run;

    CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL, claimed INTEGER NOT NULL);
    CREATE TABLE login_keys (account INTEGER, number INTEGER, id INTEGER NOT NULL, hash TEXT NOT NULL,
                             made INTEGER NOT NULL, last_used INTEGER NOT NULL,
                             PRIMARY KEY (account, number)) WITHOUT ROWID;
    CREATE TABLE bans (is_address INTEGER, name TEXT, since INTEGER NOT NULL, until INTEGER,
                       PRIMARY KEY (is_address, name)) WITHOUT ROWID;
    CREATE TABLE hints (day TEXT, who TEXT, date INTEGER NOT NULL, PRIMARY KEY (day, who)) WITHOUT ROWID;
    CREATE TABLE watchers (token TEXT PRIMARY KEY, room TEXT NOT NULL, name TEXT NOT NULL,
                           address TEXT NOT NULL, account INTEGER NOT NULL, login_key INTEGER NOT NULL,
                           dropped INTEGER) WITHOUT ROWID;
    CREATE INDEX watchers_by_room ON watchers (room, dropped);

    -- `mode` and `outcome` are the numbers of `match::Mode` and `FinalScore::Outcome`.
    CREATE TABLE results (number INTEGER PRIMARY KEY, finished INTEGER NOT NULL, run TEXT NOT NULL,
                          room TEXT NOT NULL, game TEXT NOT NULL, mode INTEGER NOT NULL, seat INTEGER NOT NULL,
                          name TEXT NOT NULL COLLATE NOCASE, outcome INTEGER NOT NULL, place INTEGER NOT NULL,
                          points INTEGER, moves INTEGER, milliseconds INTEGER);
    CREATE INDEX results_by_run ON results (run);
    CREATE INDEX results_by_name ON results (name);

    DROP INDEX scores_by_merit;
    ALTER TABLE scores RENAME TO old_scores;
    -- Names that look alike usually share a `skeleton`. Format 1 let them have a row each, and they keep it.
    CREATE TABLE scores (game TEXT, name TEXT COLLATE NOCASE, moves INTEGER NOT NULL,
                         milliseconds INTEGER NOT NULL, run TEXT NOT NULL, is_script INTEGER NOT NULL,
                         skeleton TEXT NOT NULL, PRIMARY KEY (name, game, is_script));
    CREATE INDEX scores_by_merit ON scores (game, is_script, moves, milliseconds);
    CREATE INDEX scores_by_look ON scores (skeleton, game, is_script);
    CREATE INDEX scores_by_run ON scores (run);
)";

class Format2Upgrade {
public:
    Format2Upgrade(Database& database, const std::function<void(long long, long long)>& progress)
        : database_{&database}, progress_{&progress} {}

    void run() {
        database_->script(kFormat2Tables);
        total_ = database_->number(
            "SELECT (SELECT count(*) FROM rooms) + (SELECT count(*) FROM runs) + (SELECT count(*) FROM "
            "old_scores)");
        readRooms();
        readRuns();
        copyScores();
        database_->script("DROP TABLE old_scores");
        database_->run("INSERT INTO settings VALUES ('guests', ?)", {std::to_string(lastGuest_)});
    }

private:
    void readRooms() {
        database_->run("DELETE FROM ghosts");
        for (Rows rooms = database_->query("SELECT code, record FROM rooms"); rooms.next(); count()) {
            const match::RoomRecord room = decodeSeats(rooms.bytes(1)).value_or(match::RoomRecord{});
            for (const match::SeatRecord& seat : room.seats) {
                noteName(seat.name);
                if (!seat.ghostOf.empty()) {
                    database_->run("INSERT OR REPLACE INTO ghosts VALUES (?, ?)",
                                   {rooms.bytes(0), seat.ghostOf});
                }
            }
        }
    }

    void readRuns() {
        for (Rows runs = database_->query("SELECT id, record, finished FROM runs ORDER BY rowid");
             runs.next(); count()) {
            const match::RunRecord record = decodePlayers(runs.bytes(1)).value_or(match::RunRecord{});
            for (const std::string& name : record.names) {
                noteName(name);
            }
            if (const std::optional<long long> finished = runs.number(2)) {
                for (const match::FinalScore& score : finalScores(runs.bytes(0), runs.bytes(1), record)) {
                    addResult(runs.bytes(0), *finished, record, score);
                }
            }
        }
    }

    std::vector<match::FinalScore> finalScores(const std::string& id, const std::string& bytes,
                                               const match::RunRecord& players) {
        std::vector<match::FinalScore> scores;
        try {
            const match::RunRecord run =
                decodeRun(bytes, eventsOf(id), [this](const std::string& hash) { return gameOf(hash); });
            if (const match::Progress played = progressOf(run); played.match->isOver()) {
                return finalScoresOf(run, *played.match, played.lastEventTime);
            }
        } catch (const Refusal&) {
            scores.clear();  // A damaged run is kept as it is, and its players are listed all the same.
        }
        for (match::Seat seat = 0; seat < players.names.size(); ++seat) {
            if (!players.names[seat].empty()) {
                scores.push_back({seat, players.names[seat]});
            }
        }
        return scores;
    }

    void addResult(const std::string& id, long long finished, const match::RunRecord& record,
                   const match::FinalScore& score) {
        const Value none = std::nullopt;
        database_->run("INSERT INTO results VALUES (NULL, ?, ?, '', ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       {finished, id, record.game.name, static_cast<long long>(record.mode),
                        static_cast<long long>(score.seat), score.name, static_cast<long long>(score.outcome),
                        score.place, score.points ? Value{*score.points} : none,
                        score.finish ? Value{score.finish->moves} : none,
                        score.finish ? Value{score.finish->time.count()} : none});
    }

    void copyScores() {
        for (Rows old = database_->query(
                 "SELECT old_scores.rowid, name, moves, milliseconds, run, record FROM old_scores"
                 " LEFT JOIN runs ON id = run ORDER BY old_scores.rowid");
             old.next(); count()) {
            const long long keys = std::max(old.number(2).value_or(0), keysOf(old.bytes(4), old.bytes(5)));
            const bool isScript = match::isScriptsPace(keys, match::GameTime{old.number(3).value_or(0)});
            noteName(old.bytes(1));
            database_->run("INSERT INTO scores SELECT *, ?, ? FROM old_scores WHERE rowid = ?",
                           {isScript ? 1 : 0, skeletonsOf(old.bytes(1)).front(), old.number(0).value_or(0)});
        }
    }

    /// 0 for a run that is missing or damaged.
    long long keysOf(const std::string& id, const std::string& bytes) {
        try {
            const auto noGame = [](const std::string& /*hash*/) { return nullptr; };
            return bytes.empty() ? 0
                                 : std::ranges::count_if(decodeRun(bytes, eventsOf(id), noGame).events,
                                                         &match::Event::isKey);
        } catch (const Refusal&) {
            return 0;
        }
    }

    std::string eventsOf(const std::string& id) {
        return join(database_->column("SELECT bytes FROM events WHERE run = ? ORDER BY number", {id}), "");
    }

    // The repository forgets a game that nobody holds, and would read it again for each run.
    GamePointer gameOf(const std::string& hash) {
        constexpr std::size_t kMostHeld = 200;
        if (held_.size() == kMostHeld) {
            held_.clear();
        }
        return held_[hash] = games_.load(*database_, hash);
    }

    void noteName(const std::string& name) {
        // Format 1 gave out no larger number, so somebody chose such a name.
        constexpr std::uint64_t kLargestGiven = 100'000'000;
        if (const std::uint64_t number = players::guestNumberOf(name).value_or(0); number <= kLargestGiven) {
            lastGuest_ = std::max(lastGuest_, number);
        }
    }

    void count() { (*progress_)(++done_, total_); }

    Database* database_;
    const std::function<void(long long, long long)>* progress_;
    GameRepository games_{game::builtInKinds()};
    std::map<std::string, GamePointer> held_;
    long long done_ = 0;
    long long total_ = 0;
    std::uint64_t lastGuest_ = 0;
};

}  // namespace

void upgradeToFormat2(Database& database, const std::function<void(long long, long long)>& progress) {
    Format2Upgrade{database, progress}.run();
}

}  // namespace warren::storage::sqlite
