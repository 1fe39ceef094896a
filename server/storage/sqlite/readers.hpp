#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/runtime/callback.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/commit_gate.hpp"
#include "server/storage/sqlite/database.hpp"

namespace warren::storage::sqlite {

/// Runs queries on the worker, several at a time and each on a connection of its own. So a slow one holds up
/// neither the game thread, nor saving, nor the other reads.
class Readers {
public:
    /// Whether a query waits until the changes that were made before it are in the database.
    enum class Start : std::uint8_t { AfterCommit, AtOnce };

    Readers(std::string path, Worker& worker, CommitGate& gate);
    Readers(const Readers&) = delete;
    Readers(Readers&&) = delete;
    Readers& operator=(const Readers&) = delete;
    Readers& operator=(Readers&&) = delete;
    ~Readers();

    /// Opens the connections now, and not as they are needed: a full server may have no descriptors to spare.
    void openAll();

    /// `query(Database&)` runs on another thread, and may throw `Refusal`.
    template <typename Value, typename Query>
    void read(const Query& query, const Callback<Value>& done, Start start = Start::AfterCommit) {
        const auto value = std::make_shared<Value>();
        add({done.cancelled, [=](Database& database) { *value = query(database); },
             [=](const std::optional<Refusal>& refusal) {
                 done(refusal ? Result<Value>{*refusal} : Result<Value>{std::move(*value)});
             }},
            start);
    }

private:
    struct Read {
        std::stop_token cancelled;
        std::function<void(Database&)> query;
        std::function<void(const std::optional<Refusal>&)> finish;
    };

    struct Connection {
        std::optional<Database> database;
        Task task;
    };

    class HeldRead;

    void add(Read read, Start start);
    void startQueued();
    [[nodiscard]] std::optional<Refusal> run(Connection& connection, const Read& read) const;

    std::string path_;
    Worker* worker_;
    CommitGate* gate_;
    std::deque<Read> queue_;
    std::array<Connection, Worker::kReadsAtOnce> connections_;
};

}  // namespace warren::storage::sqlite
