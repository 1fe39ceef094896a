#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/asio.hpp"
#include "server/session/saving/store.hpp"

namespace warren::net {

class Connection;

/// Saved before answered: holds back output while the store has changes, and commits once for many
/// connections. While the disk fails, it keeps holding and trying.
class Committer {
public:
    Committer(const Executor& executor, session::Store& store) : store_{&store}, retry_{executor} {}

    [[nodiscard]] bool mustHold() const { return store_->hasChanges(); }
    /// Why the last commit failed, if it did.
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
    /// Releases the connection after the next commit.
    void hold(std::shared_ptr<Connection> connection);
    /// For changes that no output waits for.
    void commitSoon();
    /// Does some work, and commits for all of it at once if that is cheap. A dear commit waits for the end of
    /// the turn, and so is shared by more.
    template <typename Work>
    void together(Work work) {
        gathering_ = true;
        work();
        gathering_ = false;
        if (!scheduled_ && mustHold() && store_->isCommitCheap()) {
            commit();
        }
        commitSoon();
    }

    /// Makes a last try, and lets the loop run out of work.
    void stop();

private:
    void commit();

    session::Store* store_;
    Timer retry_;
    std::vector<std::shared_ptr<Connection>> held_;
    /// Kept for its capacity.
    std::vector<std::shared_ptr<Connection>> releasing_;
    std::optional<std::string> failure_;
    bool scheduled_ = false;
    bool gathering_ = false;
    bool stopped_ = false;
};

}  // namespace warren::net
