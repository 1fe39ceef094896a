#pragma once

#include <string>
#include <string_view>

#include "server/match/records.hpp"

// A run as one text file that holds its game too. docs/replays.md describes it.

namespace warren::match {

constexpr std::size_t kLargestRunFile = std::size_t{64} << 20U;

[[nodiscard]] std::string writeRunFile(const RunRecord& record);

/// Throws `game::LoadError`, which names `path` and a line.
[[nodiscard]] RunRecord readRunFile(const std::string& path, std::string_view bytes);

}  // namespace warren::match
