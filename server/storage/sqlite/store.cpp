#include "server/storage/sqlite/store.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "server/storage/sqlite/migrations.hpp"
#include "server/storage/sqlite/opening.hpp"
#include "server/storage/sqlite/pruner.hpp"
#include "server/storage/sqlite/size_limit.hpp"

namespace warren::storage::sqlite {
namespace {

class SqliteStore final : public Store {
public:
    SqliteStore(std::shared_ptr<DataFolder> folder, const StoreOptions& options, Worker& worker,
                Alarms& alarms, game::GameKinds kinds)
        : folder_{std::move(folder)},
          games_{kinds},
          writer_{options, worker, alarms},
          readers_{databaseIn(options.folder), worker, writer_},
          pruner_{backend_, options},
          people_{makePeople(backend_, options.tenancy)},
          drafts_{makeDrafts(backend_, limitOf(options) / 4)},
          published_{makePublished(backend_, limitOf(options) / 4)} {
        if (options.tenancy == Tenancy::Sole) {
            readers_.openAll();
            if (!isCheckedWholeAtStart(options.folder)) {
                readers_.checkIntegrity();
            }
        }
    }

    [[nodiscard]] RoomRepository& rooms() override { return *rooms_; }
    [[nodiscard]] RunRepository& runs() override { return *runs_; }
    [[nodiscard]] ScoreRepository& scores() override { return *scores_; }
    [[nodiscard]] PuzzleRepository& puzzles() override { return *puzzles_; }
    [[nodiscard]] PeopleRepository& people() override { return *people_; }
    [[nodiscard]] ProgressRepository& progress() override { return *progress_; }
    [[nodiscard]] DraftRepository& drafts() override { return *drafts_; }
    [[nodiscard]] PublishedRepository& published() override { return *published_; }
    [[nodiscard]] CommitGate& gate() override { return writer_.gate(); }
    void prune(Date now, Callback<std::optional<Duration>> done) override { pruner_.step(now, done); }
    [[nodiscard]] bool keepsData() const override { return true; }

private:
    std::shared_ptr<DataFolder> folder_;
    // The writer's last changes use it.
    GameRepository games_;
    Writer writer_;
    // Closed before the writer, since only the last connection tidies the database's other files away.
    Readers readers_;
    Backend backend_{&writer_, &readers_, &games_};
    Pruner pruner_;
    std::unique_ptr<PeopleRepository> people_;
    std::unique_ptr<DraftRepository> drafts_;
    std::unique_ptr<PublishedRepository> published_;
    std::unique_ptr<RoomRepository> rooms_ = makeRooms(backend_, folder_);
    std::unique_ptr<RunRepository> runs_ = makeRuns(backend_);
    std::unique_ptr<ScoreRepository> scores_ = makeScores(backend_);
    std::unique_ptr<PuzzleRepository> puzzles_ = makePuzzles(backend_);
    std::unique_ptr<ProgressRepository> progress_ = makeProgress(backend_);
};

}  // namespace

std::unique_ptr<Store> openStore(const StoreOptions& options, Worker& worker, Alarms& alarms,
                                 game::GameKinds kinds) {
    std::shared_ptr<DataFolder> folder;
    try {
        folder = std::make_shared<DataFolder>(options.folder, options.tenancy);
    } catch (const std::system_error& error) {
        throw explain(error, options.folder, "");
    }
    try {
        // An earlier Warren that is still running could no longer save.
        if (options.tenancy == Tenancy::Shared && std::filesystem::exists(databaseIn(options.folder))) {
            if (Database database = openExisting(options.folder);
                needsMigration(database) && !folder->isAlone()) {
                throw Unusable{Unusable::Cause::Locked,
                               "it needs an upgrade, so close every other Warren first"};
            }
        }
        return std::make_unique<SqliteStore>(std::move(folder), options, worker, alarms, kinds);
    } catch (const std::runtime_error& error) {
        throw explain(error, options.folder,
                      fmt::format("cannot use {}, and has left it as it was: ", databaseIn(options.folder)));
    }
}

}  // namespace warren::storage::sqlite
