#pragma once

#include <string>

#include "server/session/session.hpp"

namespace warren::session {

/// For a session in a solo game that is under way. Returns the hint if it is known; otherwise returns
/// nothing, and the session is told once the worker has found it. Throws `Refusal`.
[[nodiscard]] std::string requestHint(Session& session);

}  // namespace warren::session
