#pragma once

#include <cstdint>

namespace warren::players {

/// A person. No id is given out twice by one server process.
enum class PlayerId : std::uint64_t { None };

}  // namespace warren::players
