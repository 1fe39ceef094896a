#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/asio.hpp"
#include "server/session/saving/store.hpp"

namespace warren::net {

class Connection;

/// Saved before answered: holds back output while the store has changes, and commits once for all that one
/// turn of the loop has done. While the disk fails, it keeps holding and trying.
class Committer {
public:
    Committer(const Executor& executor, session::Store& store) : store_{&store}, retry_{executor} {}

    [[nodiscard]] bool mustHold() const { return store_->hasChanges(); }
    /// Releases the connection after the next commit.
    void hold(std::shared_ptr<Connection> connection);
    /// For changes that no output waits for.
    void commitSoon();
    /// Makes a last try, and lets the loop run out of work.
    void stop();

private:
    void commit();

    session::Store* store_;
    Timer retry_;
    std::vector<std::shared_ptr<Connection>> held_;
    /// Why the last commit failed.
    std::optional<std::string> failure_;
    bool scheduled_ = false;
    bool stopped_ = false;
};

}  // namespace warren::net
