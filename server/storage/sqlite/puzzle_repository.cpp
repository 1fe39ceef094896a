#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

class SqlitePuzzles final : public PuzzleRepository, Backend {
public:
    explicit SqlitePuzzles(const Backend& backend) : Backend{backend} {}

    void add(const std::string& day, const GamePointer& game) override {
        writer->change([day, hash = games->keep(game)](Database& database) {
            database.run("INSERT OR IGNORE INTO dailies VALUES (?, ?)", {day, hash});
        });
    }

    void find(const std::string& day, Callback<GamePointer> done) override {
        const auto query = [games = games, day](Database& database) {
            const auto hash = database.single("SELECT game FROM dailies WHERE day = ?", {day});
            return hash ? games->load(database, *hash) : nullptr;
        };
        readers->read(query, done);
    }

    [[nodiscard]] std::uint64_t seedFor(const std::string& day) const override {
        return std::stoull(hashOf(writer->secret() + day).substr(0, 16), nullptr, 16);
    }
};

}  // namespace

std::unique_ptr<PuzzleRepository> makePuzzles(const Backend& backend) {
    return std::make_unique<SqlitePuzzles>(backend);
}

}  // namespace warren::storage::sqlite
