#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/interface.hpp"

namespace warren::bench {

/// One player's connection to a port on loopback.
class Link : public Interface {
public:
    [[nodiscard]] virtual int socket() const = 0;
    /// Up to 125 bytes.
    virtual void send(std::string_view bytes) = 0;
    /// A library may read while it writes, and then the socket does not say that something has come.
    [[nodiscard]] virtual bool holdsInput() const { return false; }
    /// What has come, in `buffer`; or nothing, if the server has closed.
    [[nodiscard]] virtual std::optional<std::string_view> receive(std::string& buffer) = 0;
};

/// `transport` is "tcp", "web" or "ssh". Throws `std::runtime_error`.
[[nodiscard]] std::unique_ptr<Link> connectBy(std::string_view transport, const std::string& port);

}  // namespace warren::bench
