#pragma once

#include <string>

namespace warren::net {

/// Gives the server that runs on that folder one line of the operator's, and prints its answer on stdout.
/// Throws `std::runtime_error` with the reason if it is refused, or there is no server.
void askServer(const std::string& folder, const std::string& line);

}  // namespace warren::net
