#include <algorithm>
#include <climits>
#include <deque>
#include <map>

#include "common/names.hpp"
#include "common/unicode.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr std::size_t kRankedAtOnce = 32;

/// Moves, and then milliseconds. Less is better.
using Merit = std::pair<long long, long long>;

constexpr Merit kWorst{LLONG_MAX, LLONG_MAX};

/// A game's scores of people, or those of scripts.
struct Section {
    std::string game;
    long long isScript = 0;
};

struct ListedScore {
    /// 0 if the name has none.
    long long row = 0;
    Merit merit = kWorst;
    std::string run{};  // NOLINT(readability-redundant-member-init): may be left out.
};

// Under that very name if there is one, since format 1 gave look-alikes a row each.
ListedScore listedScoreOf(Database& database, const Section& section, const std::string& name) {
    const std::string skeleton = skeletonsOf(name).front();
    for (Rows row = database.query("SELECT rowid, name, moves, milliseconds, run FROM scores WHERE name = ?3 "
                                   "AND game = ?1 AND is_script = ?2"
                                   " UNION ALL SELECT rowid, name, moves, milliseconds, run FROM scores"
                                   " WHERE skeleton = ?4 AND game = ?1 AND is_script = ?2",
                                   {section.game, section.isScript, name, skeleton});
         row.next();) {
        if (isSameName(row.bytes(1), name)) {
            return {row.number(0).value_or(0),
                    {row.number(2).value_or(0), row.number(3).value_or(0)},
                    row.bytes(4)};
        }
    }
    return {};
}

void keepIfBest(Database& database, const std::string& game, const Score& score) {
    const Section section{game, score.isScript ? 1 : 0};
    const ListedScore listed = listedScoreOf(database, section, score.name);
    if (Merit{score.moves, score.time.count()} < listed.merit) {
        database.run("DELETE FROM scores WHERE rowid = ?", {listed.row});
        database.run("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?)",
                     {game, score.name, score.moves, score.time.count(), score.runId, section.isScript,
                      skeletonsOf(score.name).front()});
    }
}

void transferScores(Database& database, const std::string& from, const std::string& to,
                    const std::string& exceptDay) {
    std::vector<std::pair<std::string, Score>> taken;
    for (Rows row = database.query(
             "DELETE FROM scores WHERE name = ? AND game NOT IN (SELECT game FROM dailies WHERE day = ?)"
             " RETURNING game, moves, milliseconds, run, is_script",
             {from, exceptDay});
         row.next();) {
        taken.emplace_back(row.bytes(0),
                           Score{to, row.number(1).value_or(0), match::GameTime{row.number(2).value_or(0)},
                                 row.bytes(3), std::nullopt, row.number(4) == 1});
    }
    for (const auto& [game, score] : taken) {
        keepIfBest(database, game, score);
    }
    database.run("UPDATE results SET name = ? WHERE name = ?", {to, from});
}

/// Sets each entry to the number of scores that are at least as good, in one pass over the table's index.
void countUpToEach(Database& database, const Section& section, std::map<Merit, long long>& counts) {
    Merit from{LLONG_MIN, LLONG_MIN};
    long long sum = 0;
    for (auto& [to, count] : counts) {
        // Ranges of one column each, which SQLite counts without comparing every row.
        const auto countWith = [&](long long moves, long long after, long long upTo) {
            return database.number(
                "SELECT count(*) FROM scores WHERE game = ? AND is_script = ? AND moves = ?"
                " AND milliseconds > ? AND milliseconds <= ?",
                {section.game, section.isScript, moves, after, upTo});
        };
        if (from.first == to.first) {
            sum += countWith(to.first, from.second, to.second);
        } else {
            sum += countWith(from.first, from.second, LLONG_MAX) + countWith(to.first, LLONG_MIN, to.second) +
                   database.number(
                       "SELECT count(*) FROM scores WHERE game = ? AND is_script = ? AND moves > ? AND moves "
                       "< ?",
                       {section.game, section.isScript, from.first, to.first});
        }
        count = sum;
        from = to;
    }
}

// It gives the same answer whether or not a score is in the database yet.
std::vector<match::Rank> ranksIn(Database& database, const std::string& game,
                                 const std::vector<Score>& scores) {
    // For people, and for scripts.
    std::array<std::map<Merit, long long>, 2> counts;
    std::vector<match::Rank> ranks;
    std::vector<Merit> bests;
    for (const Score& score : scores) {
        const Merit mine{score.moves, score.time.count()};
        const ListedScore listed = listedScoreOf(database, {game, score.isScript ? 1 : 0}, score.name);
        const bool isBest = mine < listed.merit || listed.run == score.runId;
        bests.push_back(isBest ? mine : listed.merit);
        counts.at(score.isScript ? 1 : 0).insert({{bests.back(), 0}, {kWorst, 0}});
        // The name counts once: here, unless its row is among those that are counted below.
        ranks.push_back(
            {listed.merit <= bests.back() ? 0 : 1, listed.row != 0 ? 0 : 1, isBest, score.isScript});
    }
    countUpToEach(database, {game, 0}, counts.front());
    countUpToEach(database, {game, 1}, counts.back());
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        std::map<Merit, long long>& section = counts.at(ranks[i].isScript ? 1 : 0);
        ranks[i].place += section[bests[i]];
        ranks[i].among += section[kWorst];
    }
    return ranks;
}

std::vector<Score> topIn(Database& database, const std::string& game, int most) {
    std::vector<Score> scores;
    for (const long long isScript : {0, 1}) {
        Rows rows = database.query(
            "SELECT name, moves, milliseconds, run, shown_from, record FROM scores LEFT JOIN runs ON id = run"
            " WHERE game = ? AND is_script = ? ORDER BY moves, milliseconds, scores.rowid LIMIT ?",
            {game, isScript, most});
        while (rows.next()) {
            scores.push_back({printable(rows.bytes(0)), rows.number(1).value_or(0),
                              match::GameTime{rows.number(2).value_or(0)}, rows.bytes(3), rows.date(4),
                              isScript == 1, decodeHead(rows.bytes(5)).value_or(RecordHead{}).gameName});
        }
    }
    return scores;
}

class SqliteScores final : public ScoreRepository, Backend {
public:
    explicit SqliteScores(const Backend& backend) : Backend{backend} {}

    void add(const GamePointer& game, const Score& score) override {
        lastAdded_ = writer->change([games = games, game, score](Database& database) {
            keepIfBest(database, games->keep(database, game), score);
        });
    }

    void transfer(const std::string& from, const std::string& to, const std::string& exceptDay) override {
        lastAdded_ =
            writer->changeAlone([=](Database& database) { transferScores(database, from, to, exceptDay); });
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
