#include "server/storage/sqlite/readers.hpp"

#include <utility>

namespace warren::storage::sqlite {

/// Waits at the commit gate. If saving fails it is refused, so that its visitor hears why.
class Readers::HeldRead final : public CommitGate::Waiter {
public:
    HeldRead(Readers& readers, Read read) : readers_{&readers}, read_{std::move(read)} {}

    void saved() override {
        if (isWaiting_) {
            readers_->add(std::move(read_), Start::AtOnce);
        }
    }

    void delayed(const Refusal& cause) override {
        if (std::exchange(isWaiting_, false)) {
            read_.finish(cause);
        }
    }

    [[nodiscard]] bool isWaiting() const override { return isWaiting_; }

private:
    Readers* readers_;
    Read read_;
    bool isWaiting_ = true;
};

Readers::Readers(std::string path, Worker& worker, CommitGate& gate)
    : path_{std::move(path)}, worker_{&worker}, gate_{&gate} {}

Readers::~Readers() {
    for (Connection& connection : connections_) {
        connection.task.cancel();
    }
    worker_->awaitIdle(Worker::Lane::Reads);
}

void Readers::openAll() {
    for (Connection& connection : connections_) {
        connection.database.emplace(path_).run("SELECT 1 FROM settings");  // The first query opens the files.
    }
}

void Readers::add(Read read, Start start) {
    if (start == Start::AfterCommit && !gate_->isOpen()) {
        gate_->hold(std::make_shared<HeldRead>(*this, std::move(read)));
    } else {
        queue_.push_back(std::move(read));
        startQueued();
    }
}

void Readers::startQueued() {
    for (Connection& connection : connections_) {
        while (!queue_.empty() && queue_.front().cancelled.stop_requested()) {
            queue_.pop_front();
        }
        if (queue_.empty() || connection.task.isRunning()) {
            continue;
        }
        const auto read = std::make_shared<const Read>(std::move(queue_.front()));
        queue_.pop_front();
        connection.task.start(
            *worker_, Worker::Lane::Reads,
            [this, &connection, read](const std::stop_token& /*stop*/) { return run(connection, *read); },
            [this, read](const std::optional<Refusal>& refusal) {
                startQueued();
                read->finish(refusal);
            });
    }
}

std::optional<Refusal> Readers::run(Connection& connection, const Read& read) const {
    try {
        Database& database = connection.database ? *connection.database : connection.database.emplace(path_);
        database.snapshot([&] { read.query(database); });
        return std::nullopt;
    } catch (const Refusal& refusal) {
        return refusal;
    } catch (const std::exception& error) {
        return Refusal{Reason::StoreFailing, {error.what()}};
    }
}

}  // namespace warren::storage::sqlite
