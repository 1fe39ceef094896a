#pragma once

#include <memory>
#include <optional>

#include "server/app/app.hpp"
#include "server/game/kind.hpp"
#include "server/storage/sqlite/data_folder.hpp"
#include "tests/support/fake_runtime.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch.hpp"

namespace warren::test {

/// Commits, and serves every waiter whose turn has come.
void commitAll(storage::CommitGate& gate);

/// The application on a real SQLite file, with a fake clock and worker.
class FakeServer {
public:
    explicit FakeServer(game::Catalogue catalogue = smallCatalogue(),
                        game::GameKinds kinds = game::builtInKinds());

    [[nodiscard]] app::App& app() { return *app_; }
    [[nodiscard]] storage::Store& store() { return *store_; }
    [[nodiscard]] FakeRuntime& runtime() { return runtime_; }
    [[nodiscard]] std::string folder() const { return folder_.path(); }
    /// For the next restart.
    [[nodiscard]] storage::sqlite::StoreOptions& options() { return options_; }

    /// On the same SQLite file. No client may be left.
    void restart(game::Catalogue catalogue);
    /// Until the next restart. No client may be left.
    void stop();

    /// Does the store's jobs, and no others. False if there were none.
    bool runStore();
    /// Does all queued jobs, and rings each alarm at its time.
    void wait(Duration time = {}) {
        runtime_.wait(time, [this] { commitAll(store_->gate()); });
    }

    /// What the store answers to the callback that `ask` is given.
    template <typename Value>
    [[nodiscard]] Value read(const std::function<void(Callback<Value>)>& ask) {
        std::optional<Value> answer;
        ask({{}, [&](Result<Value> result) { answer.emplace(result.take()); }});
        runStore();
        if (!answer) {
            throw std::logic_error{"the store has not answered"};
        }
        return std::move(*answer);
    }

    [[nodiscard]] match::RunRecord savedRun(const std::string& id);
    /// Those that are not in memory.
    [[nodiscard]] std::size_t savedRooms();

private:
    game::GameKinds kinds_;
    FakeRuntime runtime_;
    Scratch folder_;
    storage::sqlite::StoreOptions options_{folder_.path()};
    std::unique_ptr<storage::Store> store_;
    std::unique_ptr<app::App> app_;
};

}  // namespace warren::test
