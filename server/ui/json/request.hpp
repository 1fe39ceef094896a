#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "server/app/commands.hpp"
#include "server/ui/json/message.hpp"

namespace warren::ui::json {

/// In bytes, without the line end.
constexpr std::size_t kLongestRequest = 4096;

/// Why a request fails.
struct Error {
    /// Programs compare it, so it never changes.
    std::string_view code;
    std::string message;
};

/// One line from a client.
struct Request {
    /// Null if it has none, or none that could be read.
    Value id;
    /// A move, a lobby command, or a piece of a file.
    std::variant<Error, game::Action, std::string, app::Upload> wish;
};

[[nodiscard]] Request readRequest(std::string_view line);
/// As a request names it.
[[nodiscard]] std::string_view nameOfMove(game::Action action);

[[nodiscard]] Message success(const Value& id);
[[nodiscard]] Message failure(const Value& id, const Error& error);

}  // namespace warren::ui::json
