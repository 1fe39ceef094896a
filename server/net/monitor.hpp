#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/tcp/listener.hpp"

namespace warren::net {

/// HTTP for a host's tools: /metrics and /health. It runs on the games' loop, so an answer shows that the
/// loop is turning.
class Monitor {
public:
    struct Pages {
        std::function<std::string()> metrics;
        /// Nothing while all is well.
        std::function<std::optional<std::string>()> trouble;
    };

    Monitor(const Executor& executor, const Binding& binding, Pages pages);

    [[nodiscard]] Tcp::endpoint endpoint() const { return listener_.endpoint(); }
    void close();

private:
    class Exchange;

    void answer(Socket socket);

    Pages pages_;
    /// The oldest first.
    std::vector<std::weak_ptr<Exchange>> exchanges_;
    Listener listener_;
};

}  // namespace warren::net
