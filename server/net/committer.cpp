#include "server/net/committer.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>

#include "server/net/connection.hpp"

namespace warren::net {

void Committer::hold(std::shared_ptr<Connection> connection) {
    if (failure_) {
        connection->explainDelay(*failure_);
    }
    held_.push_back(std::move(connection));
    commitSoon();
}

void Committer::commitSoon() {
    if (!gathering_ && (!held_.empty() || mustHold()) && !std::exchange(scheduled_, true)) {
        asio::post(retry_.get_executor(), [this] { commit(); });
    }
}

void Committer::stop() {
    stopped_ = true;
    retry_.cancel();
}

void Committer::commit() {
    try {
        store_->commit();
    } catch (const session::StoreError& error) {
        if (!std::exchange(failure_, error.what())) {
            spdlog::error("{} Players wait until it can.", error.what());
            for (const auto& connection : held_) {
                connection->explainDelay(error.what());
            }
        }
        std::erase_if(held_, [](const auto& connection) { return !connection->isOpen(); });
        scheduled_ = true;
        if (!stopped_) {
            retry_.expires_after(session::kBetweenTriesToSave);
            retry_.async_wait([this](ErrorCode /*cancelled*/) { commit(); });
        }
        return;
    }
    scheduled_ = false;
    if (std::exchange(failure_, std::nullopt)) {
        spdlog::info("saving works again");
    }
    releasing_.swap(held_);
    for (const auto& connection : releasing_) {
        connection->release();
    }
    releasing_.clear();
}

}  // namespace warren::net
