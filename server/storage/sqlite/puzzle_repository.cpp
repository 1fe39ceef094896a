#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

class SqlitePuzzles final : public PuzzleRepository {
public:
    explicit SqlitePuzzles(const Backend& backend) : backend_{backend} {}

    void add(const std::string& day, const GamePointer& game) override {
        backend_.writer->change([day, hash = backend_.games->keep(game)](Database& database) {
            database.run("INSERT OR IGNORE INTO dailies VALUES (?, ?)", {day, hash});
        });
    }

    void find(const std::string& day, Callback<GamePointer> done) override {
        backend_.readers->read(
            [games = backend_.games, day](Database& database) {
                const auto hash = database.single("SELECT game FROM dailies WHERE day = ?", {day});
                return hash ? games->load(database, *hash) : nullptr;
            },
            done);
    }

    [[nodiscard]] std::uint64_t seedFor(const std::string& day) const override {
        return std::stoull(hashOf(backend_.writer->secret() + day).substr(0, 16), nullptr, 16);
    }

private:
    Backend backend_;
};

}  // namespace

std::unique_ptr<PuzzleRepository> makePuzzleRepository(const Backend& backend) {
    return std::make_unique<SqlitePuzzles>(backend);
}

}  // namespace warren::storage::sqlite
