#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/interface.hpp"

namespace warren::net {

/// A socket that is no player's yet: an HTTP request, or SSH before its session starts.
class Handshake : public Interface {
public:
    /// Closes the socket, and takes it off the list, which may be all that keeps it alive.
    virtual void close() = 0;
};

/// Bounds how many there are. The oldest of the address that has the most gives way to a newcomer, so silent
/// sockets keep nobody else out.
class Handshakes {
public:
    explicit Handshakes(std::size_t most) : most_{most} {}

    void add(const std::string& address, std::shared_ptr<Handshake> handshake);
    void remove(const std::string& address, const Handshake& handshake);
    void closeAll();
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t most_;
    std::size_t size_ = 0;
    /// Oldest first, and never empty.
    std::unordered_map<std::string, std::vector<std::shared_ptr<Handshake>>> byAddress_;
};

}  // namespace warren::net
