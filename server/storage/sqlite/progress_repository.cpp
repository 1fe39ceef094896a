#include <algorithm>

#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

using players::GameProgress;

// From the columns `level, moves, had_help, par`.
GameProgress gameProgressIn(const Rows& row) {
    GameProgress game{static_cast<std::size_t>(std::max(row.number(0).value_or(0), 0LL)), std::nullopt,
                      row.number(3)};
    if (const std::optional<long long> moves = row.number(1)) {
        game.best = GameProgress::Win{row.number(2) == 1, *moves};
    }
    return game;
}

players::Progress readProgress(Database& database, const std::string& name) {
    players::Progress progress;
    for (Rows row =
             database.query("SELECT level, moves, had_help, par, game FROM progress WHERE name = ?", {name});
         row.next();) {
        progress.games[row.bytes(4)] = gameProgressIn(row);
    }
    for (Rows row = database.query("SELECT day FROM days_won WHERE name = ?", {name}); row.next();) {
        progress.days.emplace(std::chrono::days{row.number(0).value_or(0)});
    }
    if (Rows row = database.query("SELECT rung, highest, puzzle, par FROM ladders WHERE name = ?", {name});
        row.next()) {
        const auto rungIn = [&row](int column) {
            return static_cast<int>(
                std::clamp<long long>(row.number(column).value_or(1), 1, players::Ladder::kTop));
        };
        progress.ladder = {rungIn(0), rungIn(1), row.bytes(2), row.number(3).value_or(0)};
    }
    if (Rows row = database.query("SELECT run, game FROM last_played WHERE name = ?", {name}); row.next()) {
        progress.lastRun = row.bytes(0);
        progress.lastGame = row.bytes(1);
    }
    return progress;
}

// Local games share their database, so the row may be newer than what this one has read.
void mergeGame(Database& database, const std::string& name, const std::string& version, GameProgress game) {
    if (Rows row = database.query(
            "SELECT level, moves, had_help, par FROM progress WHERE name = ? AND game = ?", {name, version});
        row.next()) {
        game.merge(gameProgressIn(row));
    }
    const Value none = std::nullopt;
    database.run("INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?)",
                 {name, version, static_cast<long long>(game.furthestLevel),
                  game.best ? Value{game.best->moves} : none, game.best && game.best->hadHelp ? 1 : 0,
                  game.par ? Value{*game.par} : none});
}

void mergeProgress(Database& database, const std::string& name, const players::Progress& change) {
    for (const auto& [version, game] : change.games) {
        mergeGame(database, name, version, game);
    }
    for (const players::Day day : change.days) {
        database.run("INSERT OR IGNORE INTO days_won VALUES (?, ?)", {name, day.time_since_epoch().count()});
    }
    if (const std::optional<players::Ladder>& ladder = change.ladder) {
        database.run("INSERT OR REPLACE INTO ladders VALUES (?, ?, ?, ?, ?)",
                     {name, ladder->rung, ladder->highest, ladder->puzzle, ladder->par});
    }
    if (!change.lastRun.empty() || !change.lastGame.empty()) {
        database.run(
            "INSERT INTO last_played VALUES (?1, ?2, ?3) ON CONFLICT (name) DO UPDATE"
            " SET run = iif(?2 = '', run, ?2), game = iif(?3 = '', game, ?3)",
            {name, change.lastRun, change.lastGame});
    }
}

class SqliteProgress final : public ProgressRepository, Backend {
public:
    explicit SqliteProgress(const Backend& backend) : Backend{backend} {}

    void add(const std::string& name, players::Progress change) override {
        lastAdded_ = writer->changeAlone([name, change = std::move(change)](Database& database) {
            mergeProgress(database, name, change);
        });
    }

    void read(const std::string& name, Callback<players::Progress> done) override {
        readers->read([name](Database& database) { return readProgress(database, name); }, done,
                      {.after = lastAdded_, .lane = Worker::Lane::Lookups});
    }

private:
    CommitGate::Ticket lastAdded_ = 0;
};

}  // namespace

std::unique_ptr<ProgressRepository> makeProgress(const Backend& backend) {
    return std::make_unique<SqliteProgress>(backend);
}

}  // namespace warren::storage::sqlite
