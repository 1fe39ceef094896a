#include "server/net/event_loop.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/unicode.hpp"

namespace warren::net {

EventLoop::EventLoop(Alarms& alarms, ThreadWorker& worker, std::function<void()> afterWork)
    : alarms_{&alarms},
      worker_{&worker},
      afterWork_{std::move(afterWork)},
      results_{io_.get_executor(), dup(worker.descriptor())} {
    alarms.onEarlier([this] { awaitAlarm(); });
    awaitAlarm();
    awaitWorker();
}

void EventLoop::stopAlarms() {
    ringsAlarms_ = false;
    alarms_->onEarlier(nullptr);
    timer_.cancel();
}

// A timer that goes off early only finds nothing to ring, which is cheaper than resetting it each time.
void EventLoop::awaitAlarm() {
    const std::optional<Time> earliest = alarms_->earliest();
    if (!earliest || !ringsAlarms_ || (timerDue_ && *timerDue_ <= *earliest)) {
        return;
    }
    timerDue_ = earliest;
    timer_.expires_after(*earliest - alarms_->now());
    timer_.async_wait([this](ErrorCode cancelled) {
        if (!cancelled && ringsAlarms_) {
            try {
                alarms_->ringDue();
            } catch (const std::exception& fault) {
                // A fault met by one player must not end everyone's game.
                spdlog::error("an alarm failed: {}", printable(fault.what()));
            }
            afterWork_();
            timerDue_.reset();
            awaitAlarm();
        }
    });
}

void EventLoop::awaitWorker() {
    results_.async_wait(asio::posix::descriptor_base::wait_read, [this](ErrorCode /*cancelled*/) {
        if (results_.is_open()) {
            awaitWorker();
            worker_->deliver();
            afterWork_();
        }
    });
}

}  // namespace warren::net
