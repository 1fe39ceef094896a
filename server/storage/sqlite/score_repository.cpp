#include <algorithm>

#include "common/unicode.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

// It gives the same answer whether or not the score is in the database yet.
match::Rank rankIn(Database& database, const std::string& game, const Score& score) {
    using Merit = std::pair<long long, long long>;
    const Merit mine{score.moves, score.time.count()};
    Rows earlier =
        database.query("SELECT moves, milliseconds FROM scores WHERE game = ? AND name = ? AND run != ?",
                       {game, score.name, score.runId});
    const bool isFirst = !earlier.next();
    const Merit old = isFirst ? mine : Merit{earlier.number(0).value_or(0), earlier.number(1).value_or(0)};
    const Merit best = std::min(mine, old);
    Rows counts = database.query(
        "SELECT count(*) FILTER (WHERE (moves, milliseconds) <= (?, ?)), count(*)"
        " FROM scores WHERE game = ? AND name != ?",
        {best.first, best.second, game, score.name});
    counts.next();
    return {counts.number(0).value_or(0) + 1, counts.number(1).value_or(0) + 1, isFirst || mine < old};
}

std::vector<Score> topIn(Database& database, const std::string& game, int most) {
    std::vector<Score> scores;
    Rows rows = database.query(
        "SELECT name, moves, milliseconds, run, shown_from FROM scores LEFT JOIN runs ON id = run"
        " WHERE game = ? ORDER BY moves, milliseconds, scores.rowid LIMIT ?",
        {game, most});
    while (rows.next()) {
        scores.push_back({printable(rows.bytes(0)), rows.number(1).value_or(0),
                          match::GameTime{rows.number(2).value_or(0)}, rows.bytes(3), rows.date(4)});
    }
    return scores;
}

class SqliteScores final : public ScoreRepository, Backend {
public:
    explicit SqliteScores(const Backend& backend) : Backend{backend} {}

    void add(const GamePointer& game, const Score& score) override {
        writer->change([hash = games->keep(game), score](Database& database) {
            database.run(
                "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE"
                " SET name = ?2, moves = ?3, milliseconds = ?4, run = ?5"
                " WHERE (?3, ?4) < (moves, milliseconds)",
                {hash, score.name, score.moves, score.time.count(), score.runId});
        });
    }

    void rank(const GamePointer& game, const Score& score, Callback<match::Rank> done) override {
        readers->read(
            [hash = games->keep(game), score](Database& database) { return rankIn(database, hash, score); },
            done, Worker::Lane::Lookups);
    }

    void top(const GamePointer& game, int most, Callback<std::vector<Score>> done) override {
        const std::string hash = games->keep(game);
        readers->read([=](Database& database) { return topIn(database, hash, most); }, done);
    }
};

}  // namespace

std::unique_ptr<ScoreRepository> makeScores(const Backend& backend) {
    return std::make_unique<SqliteScores>(backend);
}

}  // namespace warren::storage::sqlite
