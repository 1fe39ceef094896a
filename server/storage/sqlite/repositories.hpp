#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/storage/sqlite/game_repository.hpp"
#include "server/storage/sqlite/readers.hpp"

namespace warren::storage::sqlite {

/// What the repositories share.
struct Backend {
    Writer* writer = nullptr;
    Readers* readers = nullptr;
    GameRepository* games = nullptr;

    /// Makes a change that no room's output waits for, and answers what it returns once that is saved.
    template <typename Value>
    void write(const auto& change, const Callback<Value>& done) const {
        const auto value = std::make_shared<Value>();
        const CommitGate::Ticket ticket =
            writer->changeAlone([=](Database& database) { *value = change(database); });
        writer->gate().hold(std::make_shared<Answer<Value>>(value, done), ticket);
    }

private:
    template <typename Value>
    class Answer final : public CommitGate::Waiter {
    public:
        Answer(std::shared_ptr<Value> value, Callback<Value> done)
            : value_{std::move(value)}, done_{std::move(done)} {}

        void saved() override { done_(std::move(*value_)); }
        void refused(const Refusal& cause) override { done_(cause); }

    private:
        std::shared_ptr<Value> value_;
        Callback<Value> done_;
    };
};

[[nodiscard]] std::unique_ptr<RoomRepository> makeRooms(const Backend& backend,
                                                        std::shared_ptr<DataFolder> folder);
[[nodiscard]] std::unique_ptr<RunRepository> makeRuns(const Backend& backend);
[[nodiscard]] std::unique_ptr<ScoreRepository> makeScores(const Backend& backend);
[[nodiscard]] std::unique_ptr<PuzzleRepository> makePuzzles(const Backend& backend);

// For the queries of more than one repository.
[[nodiscard]] std::optional<SavedRun> readRun(Database& database, GameRepository& games,
                                              const std::string& id);
/// From rows of an id, a summary and a date.
[[nodiscard]] Listings listingsIn(Rows rows);

}  // namespace warren::storage::sqlite
