#pragma once

#include <chrono>
#include <string>

#include "tests/support/clients.hpp"

// Whole visits, in a line each.

namespace warren::test {

/// What a new visitor is told for these lines.
std::string answerTo(FakeServer& server, const std::string& command, const std::string& address = "here");

/// Wins `line` as that name, and returns what follows the transcript.
std::string winLine(FakeServer& server, const std::string& name, const std::string& keys,
                    std::chrono::milliseconds time = {}, const std::string& how = "play line");

/// Claims the name, and returns its key.
std::string claimName(FakeServer& server, const std::string& name, const std::string& address = "here");

/// What `warren-server admin` would print for that line, with "refused: " before a refusal. Anything with a
/// dot in it is taken for an address.
std::string adminAnswerTo(FakeServer& server, const std::string& line);

}  // namespace warren::test
