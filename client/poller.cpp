#include "client/poller.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace warren::client {

void Poller::wakeAfter(std::chrono::milliseconds delay) {
    const int timeout = std::max(0, static_cast<int>(delay.count()));
    timeout_ = timeout_ < 0 ? timeout : std::min(timeout_, timeout);
}

void Poller::wait() {
    if (poll(watched_.data(), watched_.size(), timeout_) < 0 && errno != EINTR) {
        throw std::system_error{errno, std::generic_category(), "cannot wait for input"};
    }
}

bool Poller::isReady(int descriptor) const {
    return std::ranges::any_of(
        watched_, [&](const pollfd& entry) { return entry.fd == descriptor && entry.revents != 0; });
}

}  // namespace warren::client
