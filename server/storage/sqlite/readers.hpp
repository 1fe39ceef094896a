#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "server/runtime/worker.hpp"
#include "server/storage/sqlite/writer.hpp"

namespace warren::storage::sqlite {

struct ReadOptions {
    /// The read waits until this change is in the database.
    CommitGate::Ticket after = 0;
    /// If that change cannot be saved just now, the read is refused. Otherwise it goes on without it.
    bool needsIt = false;
    /// A query in `Lookups` must be short.
    Worker::Lane lane = Worker::Lane::Reads;
};

/// Runs queries on the worker, several at a time and each on a connection of its own. So a slow one holds up
/// neither the game thread, nor saving, nor the other reads.
class Readers {
public:
    Readers(std::string path, Worker& worker, Writer& writer);
    Readers(const Readers&) = delete;
    Readers(Readers&&) = delete;
    Readers& operator=(const Readers&) = delete;
    Readers& operator=(Readers&&) = delete;
    ~Readers();

    /// Opens the connections now, and not as they are needed: a full server may have no descriptors to spare.
    void openAll();

    /// Looks through the whole database for damage, which it reports to the writer.
    void checkIntegrity();

    /// `query(Database&)` runs on another thread, and may throw `Refusal`.
    template <typename Value>
    void read(const auto& query, const Callback<Value>& done, const ReadOptions& options = {}) {
        const auto value = std::make_shared<Value>();
        add([=](Database& database) { *value = query(database); },
            done.template after<bool>([=](bool /*isRead*/) { done(std::move(*value)); }), options);
    }

private:
    using Query = std::function<void(Database&)>;

    struct Failure {
        std::optional<Refusal> refusal;
        /// What SQLite said, if it met damage.
        std::string damage;
    };

    void add(const Query& query, const Callback<bool>& done, const ReadOptions& options);
    void submit(const Query& query, const Callback<bool>& done, Worker::Lane lane);
    [[nodiscard]] Failure run(const Query& query);

    std::string path_;
    Worker* worker_;
    Writer* writer_;
    std::stop_source closing_;
    /// Guards `idle_`, and is never held during a query.
    std::mutex mutex_;
    std::list<Database> idle_;
};

}  // namespace warren::storage::sqlite
