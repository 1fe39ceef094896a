#include "server/net/public_address.hpp"

#include <ifaddrs.h>
#include <net/if.h>

#include <cstring>

#include "server/net/tcp/listener.hpp"

namespace warren::net {
namespace {

constexpr std::chrono::seconds kBetweenLookups{1};

/// An IPv4 address at which other machines may reach this one; empty if it has none.
std::string outwardAddress() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        return "";
    }
    std::string found;
    for (const ifaddrs* entry = first; entry != nullptr && found.empty(); entry = entry->ifa_next) {
        const bool isOutward = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (isOutward && entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET) {
            Tcp::endpoint endpoint;
            std::memcpy(endpoint.data(), entry->ifa_addr, sizeof(sockaddr_in));
            found = endpoint.address().to_string();
        }
    }
    freeifaddrs(first);
    return found;
}

bool namesOwnMachine(const std::string& host) {
    ErrorCode notAnAddress;
    const asio::ip::address address = asio::ip::make_address(host, notAnAddress);
    return notAnAddress ? host == "localhost" : address.is_loopback() || address.is_unspecified();
}

}  // namespace

Address PublicAddress::seenFrom(const asio::ip::address& reached, const std::string& named) {
    if (stated_) {
        return *stated_;
    }
    if (!named.empty() && !namesOwnMachine(named)) {
        return {named, listening_.port()};
    }
    // A host who plays on the server's own machine has used an address that is no good to friends.
    const bool needsOutward = reached.is_loopback() && listening_.address().is_unspecified();
    return {needsOutward && !outwardHost().empty() ? outwardHost_ : reached.to_string(), listening_.port()};
}

// Looked up again now and then, since the network may come up or change while the server runs.
const std::string& PublicAddress::outwardHost() {
    if (const Time now = clock_->now(); now >= nextLookup_) {
        nextLookup_ = now + kBetweenLookups;
        outwardHost_ = outwardAddress();
    }
    return outwardHost_;
}

asio::ip::address localAddressOf(const Socket& socket) {
    ErrorCode ignored;
    return unmapped(socket.local_endpoint(ignored).address());
}

}  // namespace warren::net
