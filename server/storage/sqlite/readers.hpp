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
    Readers(std::string path, Worker& worker, CommitGate& gate);
    Readers(const Readers&) = delete;
    Readers(Readers&&) = delete;
    Readers& operator=(const Readers&) = delete;
    Readers& operator=(Readers&&) = delete;
    ~Readers();

    /// Opens the connections now, and not as they are needed: a full server may have no descriptors to spare.
    void openAll();

    /// `query(Database&)` runs on another thread, and may throw `Refusal`. In the lane `Reads`, it waits
    /// until the changes before it are in the database. In `Lookups` it waits for nothing, and must be short.
    template <typename Value>
    void read(const auto& query, const Callback<Value>& done, Worker::Lane lane = Worker::Lane::Reads) {
        const auto value = std::make_shared<Value>();
        add([=](Database& database) { *value = query(database); },
            done.template after<bool>([=](bool /*isRead*/) { done(std::move(*value)); }), lane);
    }

private:
    using Query = std::function<void(Database&)>;

    void add(const Query& query, const Callback<bool>& done, Worker::Lane lane);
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
