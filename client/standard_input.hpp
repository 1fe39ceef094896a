#pragma once

#include "client/controller.hpp"

namespace warren::client {

/// One read of stdin's descriptor, which a poll has found ready.
[[nodiscard]] Input readStandardInput(KeyDecoder& decoder);

}  // namespace warren::client
