#pragma once

#include <functional>
#include <string>

#include "client/reconnect.hpp"
#include "common/address.hpp"

namespace warren::client {

/// Runs `visit` with no password. If the server wants a password, runs it again with the one in
/// `passwordFile`, or else with one typed at the terminal. So no password goes to a server that has none.
Goodbye visitRemote(const Address& address, const std::string& passwordFile,
                    const std::function<Goodbye(const std::string& password)>& visit);

/// From a `--login-file`. Throws `std::invalid_argument` if it holds none.
[[nodiscard]] std::string keyInFile(const std::string& path);

}  // namespace warren::client
