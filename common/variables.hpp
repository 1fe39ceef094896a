#pragma once

#include <map>
#include <string>
#include <vector>

// The server's environment variables.

namespace warren {

using Variables = std::map<std::string, std::string>;

/// This process's, without those that a container platform makes for each service. For a service called
/// warren, they include `WARREN_PORT=tcp://10.0.0.1:7420`.
[[nodiscard]] Variables readVariables();

/// "WARREN_MAX_PLAYERS" for "max-players".
[[nodiscard]] std::string variableOf(const std::string& option);

/// Returns a warning for each `WARREN_` variable that stands for none of the options. Throws
/// `std::invalid_argument` for one that is nearly an option's, or that may have been meant to give the
/// password that is lacking.
[[nodiscard]] std::vector<std::string> checkVariables(const Variables& variables,
                                                      const std::vector<std::string>& options,
                                                      bool hasPassword);

}  // namespace warren
