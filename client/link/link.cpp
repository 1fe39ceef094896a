#include "client/link/link.hpp"

#include <fmt/core.h>

#include "common/messages.hpp"
#include "common/text.hpp"

namespace warren::client {

void waitOn(Link& link, std::chrono::steady_clock::time_point deadline) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) {
        throw LinkError{
            fmt::format("{} did not answer in time. Check that it is a Warren server.", link.serverName())};
    }
    Poller poller;
    link.prepare(poller);
    poller.wakeAfter(left);
    poller.wait();
}

void checkGreeting(const Link& link, std::string_view text, bool isLineWhole, std::size_t longest) {
    if ((isLineWhole && !text.starts_with(kGreetingStart)) || text.size() > longest) {
        throw LinkError{fmt::format("{} is not a Warren server: it said {}. Check the port.",
                                    link.serverName(), quote(text.substr(0, text.find_first_of("\r\n"))))};
    }
}

}  // namespace warren::client
