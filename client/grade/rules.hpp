// The rules that a program is graded on. Each kind's are in order, so that a rule's cases rely mostly on the
// rules before it, and the first to fail is the one to mend. The last has the random cases.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/grade/case.hpp"

namespace warren::client {

constexpr int kRandomCases = 60;

[[nodiscard]] std::vector<Rule> orbsRules(game::Random& random);
[[nodiscard]] std::vector<Rule> portalsRules(game::Random& random);

}  // namespace warren::client
