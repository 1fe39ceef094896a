#include "server/net/turns.hpp"

#include <boost/asio/post.hpp>

#include "server/net/connection.hpp"

namespace warren::net {
namespace {

constexpr std::size_t kGroup = 32;

}  // namespace

void Turns::addReader(std::shared_ptr<Connection> connection) {
    readers_.push_back(std::move(connection));
    if (readers_.size() == kGroup) {
        committer_->together([this] { serveReaders(); });
    } else {
        scheduleTurn();
    }
}

void Turns::addWoken(std::shared_ptr<Connection> connection) {
    woken_.push_back(std::move(connection));
    scheduleTurn();
}

void Turns::scheduleTurn() {
    if (std::exchange(scheduled_, true)) {
        return;
    }
    asio::post(executor_, [this] {
        committer_->together([this] { serveReaders(); });
        committer_->together([this] { serveWoken(); });
        scheduled_ = false;
        if (!woken_.empty()) {
            scheduleTurn();
        }
    });
}

// Only the loop adds readers, so the list stands still meanwhile.
void Turns::serveReaders() {
    for (const std::shared_ptr<Connection>& connection : readers_) {
        connection->advance();
    }
    readers_.clear();
}

// Those that ask again meanwhile wait for the next turn.
void Turns::serveWoken() {
    for (std::size_t left = std::min(woken_.size(), kGroup); left > 0; --left) {
        const std::shared_ptr<Connection> connection = std::move(woken_.front());
        woken_.pop_front();
        connection->wake();
    }
}

}  // namespace warren::net
