#pragma once

#include <memory>

#include "client/link/link.hpp"
#include "server/game/catalogue.hpp"

namespace warren::client {

/// A link to a server of its own, inside this process. The same bytes pass as over TCP, but through memory.
[[nodiscard]] std::unique_ptr<Link> openLocalLink(game::Catalogue catalogue);

}  // namespace warren::client
