#pragma once

#include <boost/asio/local/stream_protocol.hpp>
#include <functional>
#include <string>

#include "server/net/asio.hpp"

namespace warren::net {

using Unix = asio::local::stream_protocol;
using UnixSocket = asio::basic_stream_socket<Unix, Executor>;

inline constexpr const char* kAdminSocketName = "warren.admin";

/// Calls `use` with the address of that folder's admin socket, which is valid only during the call. Throws
/// `boost::system::system_error` if the folder cannot be opened.
void withAdminEndpoint(const std::string& folder, const std::function<void(const Unix::endpoint&)>& use);

}  // namespace warren::net
