#pragma once

#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <optional>

#include "server/net/asio.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/thread_worker.hpp"

namespace warren::net {

/// The game thread's loop. Besides sockets, it rings alarms and delivers the worker's results.
class EventLoop : public Interface {
public:
    /// `afterWork` is called each time that alarms have rung or results have been delivered.
    EventLoop(Alarms& alarms, ThreadWorker& worker, std::function<void()> afterWork);

    [[nodiscard]] Executor executor() { return io_.get_executor(); }
    /// Returns once both of the following have been called, and no socket is left.
    void run() { io_.run(); }
    void stopAlarms();
    void stopDelivering() { results_.close(); }

private:
    void awaitAlarm();
    void awaitWorker();

    Alarms* alarms_;
    ThreadWorker* worker_;
    std::function<void()> afterWork_;
    // Only this thread ever touches a socket, so they need no locks.
    asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
    Timer timer_{io_.get_executor()};
    /// When `timer_` will go off, if it is waiting.
    std::optional<Time> timerDue_;
    bool ringsAlarms_ = true;
    asio::posix::basic_stream_descriptor<Executor> results_;
};

}  // namespace warren::net
