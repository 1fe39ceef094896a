#include "server/storage/sqlite/readers.hpp"

#include <utility>

namespace warren::storage::sqlite {

/// Waits at the commit gate. If saving fails it is refused, so that its visitor hears why.
class Readers::HeldRead final : public CommitGate::Waiter {
public:
    HeldRead(Readers& readers, Query query, Callback<bool> done)
        : readers_{&readers}, query_{std::move(query)}, done_{std::move(done)} {}

    void saved() override {
        if (isWaiting_) {
            readers_->add(query_, done_, Start::AtOnce);
        }
    }

    void delayed(const Refusal& cause) override {
        if (std::exchange(isWaiting_, false)) {
            done_(cause);
        }
    }

    [[nodiscard]] bool isWaiting() const override { return isWaiting_; }

private:
    Readers* readers_;
    Query query_;
    Callback<bool> done_;
    bool isWaiting_ = true;
};

Readers::Readers(std::string path, Worker& worker, CommitGate& gate)
    : path_{std::move(path)}, worker_{&worker}, gate_{&gate} {}

Readers::~Readers() {
    closing_.request_stop();
    worker_->awaitIdle(Worker::Lane::Reads);
}

void Readers::openAll() {
    while (idle_.size() < Worker::kReadsAtOnce) {
        idle_.emplace_back(path_).run("SELECT 1 FROM settings");  // The first query opens the files.
    }
}

void Readers::add(const Query& query, const Callback<bool>& done, Start start) {
    if (start == Start::AfterCommit && !gate_->isOpen()) {
        gate_->hold(std::make_shared<HeldRead>(*this, query, done));
        return;
    }
    const auto refusal = std::make_shared<std::optional<Refusal>>();
    const auto work = [=, this] { *refusal = done.cancelled.stop_requested() ? std::nullopt : run(query); };
    const auto finish = [=] { *refusal ? done(**refusal) : done(true); };
    worker_->submit(Worker::Lane::Reads, {closing_.get_token(), work, finish});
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
