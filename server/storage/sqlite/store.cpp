#include "server/storage/sqlite/store.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

class SqliteStore final : public Store {
public:
    SqliteStore(std::shared_ptr<DataFolder> folder, const StoreOptions& options, Worker& worker,
                Alarms& alarms, game::GameKinds kinds)
        : folder_{std::move(folder)},
          writer_{options, worker, alarms},
          games_{writer_, kinds},
          readers_{databaseIn(options.folder), worker, writer_.gate()} {
        if (options.tenancy == Tenancy::Sole) {
            readers_.openAll();
        }
    }

    [[nodiscard]] RoomRepository& rooms() override { return *rooms_; }
    [[nodiscard]] RunRepository& runs() override { return *runs_; }
    [[nodiscard]] ScoreRepository& scores() override { return *scores_; }
    [[nodiscard]] PuzzleRepository& puzzles() override { return *puzzles_; }
    [[nodiscard]] CommitGate& gate() override { return writer_.gate(); }
    [[nodiscard]] bool keepsData() const override { return true; }

private:
    std::shared_ptr<DataFolder> folder_;
    Writer writer_;
    GameRepository games_;
    // Closed before the writer, since only the last connection tidies the database's other files away.
    Readers readers_;
    Backend backend_{&writer_, &readers_, &games_};
    std::unique_ptr<RoomRepository> rooms_ = makeRooms(backend_, folder_);
    std::unique_ptr<RunRepository> runs_ = makeRuns(backend_);
    std::unique_ptr<ScoreRepository> scores_ = makeScores(backend_);
    std::unique_ptr<PuzzleRepository> puzzles_ = makePuzzles(backend_);
};

}  // namespace

std::unique_ptr<Store> openStore(const StoreOptions& options, Worker& worker, Alarms& alarms,
                                 game::GameKinds kinds) {
    auto folder = std::make_shared<DataFolder>(options.folder, options.tenancy);
    try {
        return std::make_unique<SqliteStore>(std::move(folder), options, worker, alarms, kinds);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("cannot use {}, and has left it as it was: {}",
                                             databaseIn(options.folder), error.what())};
    }
}

void backUp(const std::string& folder, const std::string& file) {
    if (!std::filesystem::exists(databaseIn(folder))) {
        throw std::runtime_error{"there is no database in " + folder};
    }
    if (!createPrivateFile(file)) {
        throw std::runtime_error{file + " exists already, and a backup never replaces a file"};
    }
    try {
        // The log first: if the server has moved on from it since, the database has all that it held.
        const KeyLog::Contents keyLog = KeyLog::read(folder);
        const std::string path = std::filesystem::absolute(file);
        Database{databaseIn(folder)}.run("VACUUM INTO ?", {path});
        Database copy{path};
        Journal{copy}.recover(keyLog);
    } catch (const std::runtime_error& error) {
        std::filesystem::remove(file);
        throw std::runtime_error{fmt::format("cannot back up to {}: {}", file, error.what())};
    }
}

}  // namespace warren::storage::sqlite
