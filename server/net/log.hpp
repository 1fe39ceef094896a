#pragma once

#include <string>

namespace warren::net {

/// Sends the log to stderr, from that level up. Visitors decide how much is logged, so no line waits for a
/// reader that has stopped: it is left out, and counted in the next one that fits.
void startLog(const std::string& level);

}  // namespace warren::net
