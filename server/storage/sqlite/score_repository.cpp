#include <algorithm>
#include <climits>
#include <deque>
#include <map>

#include "common/unicode.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr std::size_t kRankedAtOnce = 32;

/// Moves, and then milliseconds. Less is better.
using Merit = std::pair<long long, long long>;

/// Sets each entry to the number of scores that are at least as good, in one pass over the table's index.
void countUpToEach(Database& database, const std::string& game, std::map<Merit, long long>& counts) {
    Merit from{LLONG_MIN, LLONG_MIN};
    long long sum = 0;
    for (auto& [to, count] : counts) {
        // Ranges of one column each, which SQLite counts without comparing every row.
        const auto countWith = [&](long long moves, long long after, long long upTo) {
            return database.number(
                "SELECT count(*) FROM scores WHERE game = ? AND moves = ?"
                " AND milliseconds > ? AND milliseconds <= ?",
                {game, moves, after, upTo});
        };
        if (from.first == to.first) {
            sum += countWith(to.first, from.second, to.second);
        } else {
            sum += countWith(from.first, from.second, LLONG_MAX) + countWith(to.first, LLONG_MIN, to.second) +
                   database.number("SELECT count(*) FROM scores WHERE game = ? AND moves > ? AND moves < ?",
                                   {game, from.first, to.first});
        }
        count = sum;
        from = to;
    }
}

// It gives the same answer whether or not a score is in the database yet.
std::vector<match::Rank> ranksIn(Database& database, const std::string& game,
                                 const std::vector<Score>& scores) {
    constexpr Merit kWorst{LLONG_MAX, LLONG_MAX};
    std::map<Merit, long long> counts{{kWorst, 0}};
    std::vector<match::Rank> ranks;
    std::vector<Merit> bests;
    for (const Score& score : scores) {
        const Merit mine{score.moves, score.time.count()};
        Rows row = database.query("SELECT moves, milliseconds, run FROM scores WHERE game = ? AND name = ?",
                                  {game, score.name});
        const bool isListed = row.next();
        const Merit listed = isListed ? Merit{row.number(0).value_or(0), row.number(1).value_or(0)} : kWorst;
        const bool isBest = mine < listed || row.bytes(2) == score.runId;
        bests.push_back(isBest ? mine : listed);
        counts[bests.back()] = 0;
        // The name counts once: here, unless its row is among those that are counted below.
        ranks.push_back({listed <= bests.back() ? 0 : 1, isListed ? 0 : 1, isBest});
    }
    countUpToEach(database, game, counts);
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        ranks[i].place += counts[bests[i]];
        ranks[i].among += counts[kWorst];
    }
    return ranks;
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
        lastAdded_ = writer->change([games = games, game, score](Database& database) {
            const std::string hash = games->keep(database, game);
            database.run(
                "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE"
                " SET name = ?2, moves = ?3, milliseconds = ?4, run = ?5"
                " WHERE (?3, ?4) < (moves, milliseconds)",
                {hash, score.name, score.moves, score.time.count(), score.runId});
        });
    }

    void rank(const GamePointer& game, const Score& score, Callback<match::Rank> done) override {
        const auto [table, isIdle] = unranked_.try_emplace(game);
        table->second.push_back({score, std::move(done)});
        if (isIdle) {
            rankSome(game);
        }
    }

    void top(const GamePointer& game, int most, Callback<std::vector<Score>> done) override {
        const auto query = [games = games, game, most](Database& database) {
            return topIn(database, games->hashOfGame(game), most);
        };
        readers->read(query, done, {.after = lastAdded_});
    }

private:
    struct Unranked {
        Score score;
        Callback<match::Rank> done;
    };

    // A table has one lookup at a time, which its winners share. So however large it is, and however many
    // win, the lane has room for other people's.
    void rankSome(const GamePointer& game) {
        std::deque<Unranked>& waiting = unranked_.at(game);
        std::vector<Score> scores;
        std::vector<Callback<match::Rank>> askers;
        for (; !waiting.empty() && scores.size() < kRankedAtOnce; waiting.pop_front()) {
            scores.push_back(std::move(waiting.front().score));
            askers.push_back(std::move(waiting.front().done));
        }
        if (scores.empty()) {
            unranked_.erase(game);
            return;
        }
        using Ranks = std::vector<match::Rank>;
        const auto query = [games = games, game, scores](Database& database) {
            return ranksIn(database, games->hashOfGame(game), scores);
        };
        const auto finish = [this, game, askers](Result<Ranks> result) {
            rankSome(game);
            const Refusal* refusal = result.refusal();
            const Ranks ranks = refusal != nullptr ? Ranks{} : result.take();
            for (std::size_t i = 0; i < askers.size(); ++i) {
                refusal != nullptr ? askers[i](*refusal) : askers[i](ranks.at(i));
            }
        };
        readers->read(query, Callback<Ranks>{{}, finish}, {.lane = Worker::Lane::Lookups});
    }

    CommitGate::Ticket lastAdded_ = 0;
    /// A table is here while it has a lookup under way.
    std::map<GamePointer, std::deque<Unranked>> unranked_;
};

}  // namespace

std::unique_ptr<ScoreRepository> makeScores(const Backend& backend) {
    return std::make_unique<SqliteScores>(backend);
}

}  // namespace warren::storage::sqlite
