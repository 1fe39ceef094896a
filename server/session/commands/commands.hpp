#pragma once

#include <string>
#include <string_view>

#include "server/session/session.hpp"

namespace warren::session {

/// Carries out a typed command, given without any `/`, and returns the lines of its answer. What it makes
/// happen reaches the session's observer first. Throws `Refusal`.
std::string runCommand(Session& session, std::string_view line);

[[nodiscard]] bool isCommand(std::string_view word);

}  // namespace warren::session
