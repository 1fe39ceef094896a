#pragma once

#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include "server/net/asio.hpp"
#include "server/net/committer.hpp"
#include "server/session/hub.hpp"
#include "server/worker/thread_worker.hpp"

namespace warren::net {

/// Rings the hub's alarms and delivers its worker's results, from the event loop.
class HubDriver {
public:
    HubDriver(const Executor& executor, session::Hub& hub, worker::ThreadWorker& worker,
              Committer& committer);
    HubDriver(const HubDriver&) = delete;
    HubDriver(HubDriver&&) = delete;
    HubDriver& operator=(const HubDriver&) = delete;
    HubDriver& operator=(HubDriver&&) = delete;
    ~HubDriver() { hub_->alarms().onEarlier(nullptr); }

    /// Lets the loop run out of work.
    void stop();

private:
    void awaitAlarm();
    void awaitWorker();

    session::Hub* hub_;
    worker::ThreadWorker* worker_;
    Committer* committer_;
    Timer timer_;
    /// When `timer_` will go off, if it is waiting.
    std::optional<session::Time> timerDue_;
    asio::posix::basic_stream_descriptor<Executor> results_;
};

}  // namespace warren::net
