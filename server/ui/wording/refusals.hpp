#pragma once

#include <string>

#include "common/messages.hpp"
#include "server/app/commands.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::ui {

/// What is wrong, in a sentence or two.
[[nodiscard]] std::string problemOf(const Refusal& refusal);
/// The same, and then any lobby command that would help.
[[nodiscard]] std::string describe(const Refusal& refusal);
/// How a visit ends if its opening command is refused. A client tries again if it was the store's fault.
[[nodiscard]] CloseReason closeReasonOf(const Refusal& refusal);

/// "a solo game", to follow "works only in".
[[nodiscard]] std::string_view nameOf(app::Scope scope);

}  // namespace warren::ui
