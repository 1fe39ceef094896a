#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

class SqlitePuzzles final : public PuzzleRepository, Backend {
public:
    explicit SqlitePuzzles(const Backend& backend) : Backend{backend} {}

    void add(const std::string& day, const GamePointer& game) override {
        lastAdded_[day] = writer->changeAlone([games = games, day, game](Database& database) {
            database.run("INSERT OR IGNORE INTO dailies VALUES (?, ?)", {day, games->keep(database, game)});
        });
    }

    void find(const std::string& day, Callback<GamePointer> done) override {
        const auto query = [games = games, day](Database& database) {
            const auto hash = database.single("SELECT game FROM dailies WHERE day = ?", {day});
            return hash ? games->load(database, *hash) : nullptr;
        };
        const auto added = lastAdded_.find(day);
        readers->read(query, done, {.after = added == lastAdded_.end() ? 0 : added->second, .needsIt = true});
    }

    [[nodiscard]] std::uint64_t seedFor(const std::string& day) const override {
        return seedFrom(writer->secret() + day);
    }

private:
    /// By day.
    std::map<std::string, CommitGate::Ticket> lastAdded_;
};

}  // namespace

std::unique_ptr<PuzzleRepository> makePuzzles(const Backend& backend) {
    return std::make_unique<SqlitePuzzles>(backend);
}

}  // namespace warren::storage::sqlite
