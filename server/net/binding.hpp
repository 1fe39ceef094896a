#pragma once

#include <string>

#include "common/messages.hpp"

namespace warren::net {

/// Where to listen.
struct Binding {
    std::string address = "127.0.0.1";
    /// 0 picks a free one.
    std::uint16_t port = kDefaultPort;
};

}  // namespace warren::net
