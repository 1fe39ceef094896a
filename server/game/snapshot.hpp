// A level or a world as plain data, for programs that play. Each kind of game chooses its own names.

#pragma once

#include <functional>
#include <string_view>
#include <variant>
#include <vector>

namespace warren::game {

struct Fact {
    std::string_view name;
    std::variant<long long, std::string_view> value;
};

using Facts = std::vector<Fact>;

/// Rows that all have the same names. There may be hundreds of thousands, so they are made one at a time.
struct FactList {
    std::string_view name;
    /// Replaces `row` with the next one. False at the end.
    std::function<bool(Facts& row)> next;
};

/// It stays as it is when its world moves on, but must not outlive the `Game`.
struct Snapshot {
    Facts facts;
    std::vector<FactList> lists;
};

}  // namespace warren::game
