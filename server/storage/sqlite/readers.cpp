#include "server/storage/sqlite/readers.hpp"

#include <utility>

namespace warren::storage::sqlite {

Readers::Readers(std::string path, Worker& worker, CommitGate& gate)
    : path_{std::move(path)}, worker_{&worker}, gate_{&gate} {}

Readers::~Readers() {
    closing_.request_stop();
    worker_->awaitIdle(Worker::Lane::Reads);
    worker_->awaitIdle(Worker::Lane::Lookups);
}

void Readers::openAll() {
    while (idle_.size() < 2 * Worker::kReadsAtOnce) {
        idle_.emplace_back(path_).run("SELECT 1 FROM settings");  // The first query opens the files.
    }
}

void Readers::add(const Query& query, const Callback<bool>& done, Worker::Lane lane) {
    const auto refusal = std::make_shared<std::optional<Refusal>>();
    const auto work = [this, query, done, refusal] {
        *refusal = done.cancelled.stop_requested() ? std::nullopt : run(query);
    };
    const Worker::Job job{closing_.get_token(), work, [=] { *refusal ? done(**refusal) : done(true); }};
    if (lane == Worker::Lane::Lookups || gate_->isOpen()) {
        worker_->submit(lane, job);
    } else {
        gate_->whenSaved([this, lane, job] { worker_->submit(lane, job); });
    }
}

std::optional<Refusal> Readers::run(const Query& query) {
    std::list<Database> taken;
    if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
        taken.splice(taken.end(), idle_, idle_.begin());
    }
    std::optional<Refusal> refusal;
    try {
        Database& database = taken.empty() ? taken.emplace_back(path_) : taken.front();
        database.snapshot([&] { query(database); });
    } catch (const Refusal& refused) {
        refusal = refused;
    } catch (const std::exception& error) {
        refusal = Refusal{Reason::StoreFailing, {error.what()}};
    }
    const std::scoped_lock lock{mutex_};
    idle_.splice(idle_.begin(), taken);
    return refusal;
}

}  // namespace warren::storage::sqlite
