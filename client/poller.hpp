#pragma once

#include <poll.h>

#include <chrono>
#include <vector>

namespace warren::client {

/// One wait of the client's loop. Each part says what it is waiting for, and the process sleeps until any
/// of that happens.
class Poller {
public:
    void watch(int descriptor, short events) { watched_.push_back({descriptor, events, 0}); }
    void wakeAfter(std::chrono::milliseconds delay);
    void wait();

    /// True also where the descriptor has failed or been hung up, which a read will report.
    [[nodiscard]] bool isReady(int descriptor) const;

private:
    std::vector<pollfd> watched_;
    int timeout_ = -1;
};

}  // namespace warren::client
