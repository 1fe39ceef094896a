#include "server/net/hub_driver.hpp"

#include <unistd.h>

namespace warren::net {

HubDriver::HubDriver(const Executor& executor, session::Hub& hub, worker::ThreadWorker& worker,
                     Committer& committer)
    : hub_{&hub},
      worker_{&worker},
      committer_{&committer},
      timer_{executor},
      results_{executor, dup(worker.descriptor())} {
    hub.alarms().onEarlier([this] { awaitAlarm(); });
    awaitAlarm();
    awaitWorker();
}

void HubDriver::stop() {
    results_.close();
    timer_.cancel();
}

// A timer that goes off early only finds nothing to ring, which is cheaper than resetting it each time.
void HubDriver::awaitAlarm() {
    const std::optional<session::Time> earliest = hub_->alarms().earliest();
    if (!earliest || !results_.is_open() || (timerDue_ && *timerDue_ <= *earliest)) {
        return;
    }
    timerDue_ = earliest;
    timer_.expires_after(*earliest - hub_->now());
    timer_.async_wait([this](ErrorCode cancelled) {
        if (!cancelled) {
            hub_->alarms().ringDue();
            committer_->commitSoon();
            timerDue_.reset();
            awaitAlarm();
        }
    });
}

void HubDriver::awaitWorker() {
    results_.async_wait(asio::posix::descriptor_base::wait_read, [this](ErrorCode /*cancelled*/) {
        if (results_.is_open()) {
            awaitWorker();
            worker_->deliver();
            committer_->commitSoon();
        }
    });
}

}  // namespace warren::net
