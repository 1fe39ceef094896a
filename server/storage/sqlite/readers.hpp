#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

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
    template <typename Value>
    void read(const auto& query, const Callback<Value>& done, Start start = Start::AfterCommit) {
        const auto value = std::make_shared<Value>();
        add([=](Database& database) { *value = query(database); },
            done.template after<bool>([=](bool /*isRead*/) { done(std::move(*value)); }), start);
    }

private:
    using Query = std::function<void(Database&)>;
    class HeldRead;

    void add(const Query& query, const Callback<bool>& done, Start start);
    [[nodiscard]] std::optional<Refusal> run(const Query& query);

    std::string path_;
    Worker* worker_;
    CommitGate* gate_;
    std::stop_source closing_;
    /// Guards `idle_`, and is never held during a query.
    std::mutex mutex_;
    std::list<Database> idle_;
};

}  // namespace warren::storage::sqlite
