#include "server/storage/sqlite/readers.hpp"

#include <algorithm>
#include <utility>

namespace warren::storage::sqlite {

Readers::Readers(std::string path, Worker& worker, Writer& writer)
    : path_{std::move(path)}, worker_{&worker}, writer_{&writer} {}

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

void Readers::checkIntegrity() {
    const auto query = [stop = closing_.get_token()](Database& database) { database.checkIntegrity(stop); };
    submit(query, {{}, [](const Result<bool>& /*isRead*/) {}}, Worker::Lane::Reads);
}

void Readers::add(const Query& query, const Callback<bool>& done, const ReadOptions& options) {
    const auto goOn = [this, query, done, options](const Refusal* cause) {
        if (cause != nullptr && options.needsIt) {
            // By way of the worker, so that the gate never runs a visitor's command.
            submit([refusal = *cause](Database& /*unused*/) { throw Refusal{refusal}; }, done, options.lane);
        } else {
            submit(query, done, options.lane);
        }
    };
    writer_->gate().whenTried(options.after, goOn);
}

void Readers::submit(const Query& query, const Callback<bool>& done, Worker::Lane lane) {
    const auto failure = std::make_shared<Failure>();
    const auto work = [this, query, cancelled = done.cancelled, failure] {
        *failure = cancelled.stop_requested() ? Failure{} : run(query);
    };
    const auto finish = [this, done, failure] {
        if (!failure->damage.empty()) {
            writer_->noteDamage(failure->damage);
        }
        const std::optional<Refusal>& refusal = failure->refusal;
        refusal ? done(*refusal) : done(true);
    };
    worker_->submit(lane, {closing_.get_token(), work, finish});
}

Readers::Failure Readers::run(const Query& query) {
    std::list<Database> taken;
    if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
        taken.splice(taken.end(), idle_, idle_.begin());
    }
    Failure failure;
    try {
        Database& database = taken.empty() ? taken.emplace_back(path_) : taken.front();
        database.snapshot([&] { query(database); });
    } catch (const Refusal& refused) {
        failure.refusal = refused;
    } catch (const SqliteError& error) {
        failure = error.isDamage() ? Failure{Refusal{Reason::StoreDamaged}, error.what()}
                                   : Failure{Refusal{Reason::StoreFailing, {error.what()}}, ""};
    } catch (const std::exception& error) {
        failure.refusal = Refusal{Reason::StoreFailing, {error.what()}};
    }
    // SQLite's cached pages are in this thread's heap, which would grow by a cache for each connection that
    // left them there. Any commit makes them useless anyway.
    std::ranges::for_each(taken, &Database::releaseMemory);
    const std::scoped_lock lock{mutex_};
    idle_.splice(idle_.begin(), taken);
    return failure;
}

}  // namespace warren::storage::sqlite
