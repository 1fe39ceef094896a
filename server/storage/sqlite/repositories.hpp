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

    /// Does a chore that no room's output waits for, and answers what it returns once that is saved. It is
    /// refused if the disk has no room for even the smallest step.
    template <typename Value>
    // NOLINTNEXTLINE(modernize-use-nodiscard): only a caller that reads afterwards needs the ticket.
    CommitGate::Ticket doChore(const auto& chore, const Callback<Value>& done) const {
        const auto value = std::make_shared<std::optional<Value>>();
        const CommitGate::Ticket ticket = writer->addChore([=](Database& database, Step step) {
            *value = step.rows == 0 ? std::nullopt : std::optional<Value>{chore(database, step)};
        });
        writer->gate().hold(std::make_shared<Answer<Value>>(value, done), writer->gate().takeTicket());
        return ticket;
    }

private:
    template <typename Value>
    class Answer final : public CommitGate::Waiter {
    public:
        Answer(std::shared_ptr<std::optional<Value>> value, Callback<Value> done)
            : value_{std::move(value)}, done_{std::move(done)} {}

        void saved() override {
            std::optional<Value>& value = *value_;
            value ? done_(std::move(*value)) : done_(Refusal{Reason::StoreFailing, {"there is no space"}});
        }
        void refused(const Refusal& cause) override { done_(cause); }

    private:
        std::shared_ptr<std::optional<Value>> value_;
        Callback<Value> done_;
    };
};

[[nodiscard]] std::unique_ptr<RoomRepository> makeRooms(const Backend& backend,
                                                        std::shared_ptr<DataFolder> folder);
[[nodiscard]] std::unique_ptr<RunRepository> makeRuns(const Backend& backend);
[[nodiscard]] std::unique_ptr<ScoreRepository> makeScores(const Backend& backend);
[[nodiscard]] std::unique_ptr<PuzzleRepository> makePuzzles(const Backend& backend);
[[nodiscard]] std::unique_ptr<ProgressRepository> makeProgress(const Backend& backend);
// Together these hold at most `mostBytes` of files, unless that is 0.
[[nodiscard]] std::unique_ptr<DraftRepository> makeDrafts(const Backend& backend, long long mostBytes);
[[nodiscard]] std::unique_ptr<PublishedRepository> makePublished(const Backend& backend, long long mostBytes);
/// It reads and writes at once, so it is made before any change.
[[nodiscard]] std::unique_ptr<PeopleRepository> makePeople(const Backend& backend, Tenancy tenancy);

// For the queries of more than one repository.
[[nodiscard]] std::optional<SavedRun> readRun(Database& database, GameRepository& games,
                                              const std::string& id);
/// From rows of an id, a summary and a date.
[[nodiscard]] Listings listingsIn(Rows rows);

// For the id of an account or a key.
[[nodiscard]] inline long long columnOf(std::uint64_t id) {
    return static_cast<long long>(id);
}
[[nodiscard]] inline std::uint64_t idIn(const Rows& row, int column) {
    return static_cast<std::uint64_t>(row.number(column).value_or(0));
}

}  // namespace warren::storage::sqlite
