#include "server/net/tcp/addresses.hpp"

#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <cstring>

namespace warren::net {

std::string describe(const Tcp::endpoint& endpoint) {
    const std::string address = endpoint.address().to_string();
    return fmt::format("{}:{}", endpoint.address().is_v6() ? '[' + address + ']' : address, endpoint.port());
}

std::string subscriberOf(const asio::ip::address& address) {
    if (address.is_v4() || address.to_v6().is_v4_mapped()) {
        return address.to_string();
    }
    auto bytes = address.to_v6().to_bytes();
    std::fill(bytes.begin() + (bytes.size() / 2), bytes.end(), 0);
    return asio::ip::address_v6{bytes}.to_string();
}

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

}  // namespace warren::net
