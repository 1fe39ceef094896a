#include "server/net/connection_scheduler.hpp"

#include <algorithm>
#include <utility>

namespace warren::net {

void ConnectionScheduler::addReader(std::shared_ptr<Client> client) {
    readers_.push_back(std::move(client));
    schedulePass();
    if (readers_.size() == kGroup) {
        serveReaders();
    }
}

void ConnectionScheduler::addWoken(std::shared_ptr<Client> client) {
    woken_.push_back(std::move(client));
    schedulePass();
}

void ConnectionScheduler::noteChanges() {
    hasChanges_ = true;
    schedulePass();
}

void ConnectionScheduler::runPass() {
    serveReaders();
    // Those that ask again meanwhile wait for the next pass.
    for (std::size_t left = std::min(woken_.size(), kGroup); left > 0; --left) {
        const std::shared_ptr<Client> client = std::move(woken_.front());
        woken_.pop_front();
        client->wake();
    }
    commit();
    isScheduled_ = false;
    if (!woken_.empty() || hasChanges_) {
        schedulePass();
    }
}

void ConnectionScheduler::schedulePass() {
    if (!std::exchange(isScheduled_, true)) {
        postPass_();
    }
}

// Only the loop adds readers, so the list does not change meanwhile.
void ConnectionScheduler::serveReaders() {
    for (const std::shared_ptr<Client>& client : readers_) {
        client->advance();
    }
    readers_.clear();
    commit();
}

void ConnectionScheduler::commit() {
    hasChanges_ = false;
    gate_->commit();
}

}  // namespace warren::net
