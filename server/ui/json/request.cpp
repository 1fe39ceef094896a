#include "server/ui/json/request.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/json/parse.hpp>
#include <cmath>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/line_editor.hpp"

namespace warren::ui::json {
namespace {

constexpr std::size_t kDeepestRequest = 8;
constexpr std::array kMoves{game::Action::Left, game::Action::Right, game::Action::Up, game::Action::Down,
                            game::Action::Quit};

using Wish = decltype(Request::wish);

Wish readMove(std::string_view name) {
    const auto* move = std::ranges::find(kMoves, name, nameOfMove);
    if (move == kMoves.end()) {
        return Error{"unknown_move",
                     fmt::format("There is no move {}. Give left, right, up, down or quit.", quote(name))};
    }
    return *move;
}

// It is held to what could have been typed.
Wish readCommand(std::string_view line) {
    if (line.size() > LineEditor::kLongestLine) {
        return Error{"too_long", fmt::format("A command has at most {} bytes.", LineEditor::kLongestLine)};
    }
    if (printable(line) != line) {
        return Error{"bad_request", "A command is one line of printable characters."};
    }
    line = trim(line);
    return std::string{line.substr(line.starts_with('/') ? 1 : 0)};
}

Wish readUpload(const Value& path, const Value* text) {
    if (!path.is_string() || text == nullptr || !text->is_string()) {
        return Error{"bad_request", R"(A request with "file" has "text" too, and both are strings.)"};
    }
    return app::Upload{std::string{path.get_string()}, std::string{text->get_string()}};
}

Wish readWish(const Object& request) {
    const Value* move = request.if_contains("move");
    const Value* command = request.if_contains("do");
    if (const Value* path = request.if_contains("file");
        path != nullptr && move == nullptr && command == nullptr) {
        return readUpload(*path, request.if_contains("text"));
    }
    const Value* given = move != nullptr ? move : command;
    if (given == nullptr || (move != nullptr && command != nullptr) || !given->is_string()) {
        return Error{"bad_request", R"(A request has either "move" or "do", and that is a string.)"};
    }
    return move != nullptr ? readMove(given->get_string()) : readCommand(given->get_string());
}

bool isId(const Value& id) {
    return id.is_double() ? std::isfinite(id.get_double()) : id.is_number() || id.is_string() || id.is_null();
}

}  // namespace

Request readRequest(std::string_view line) {
    if (line.size() > kLongestRequest) {
        return {{}, Error{"too_long", fmt::format("A request has at most {} bytes.", kLongestRequest)}};
    }
    boost::json::error_code error;
    Arena arena;
    const Value parsed = boost::json::parse(line, error, arena.storage(), {.max_depth = kDeepestRequest});
    if (error == boost::json::error::too_deep) {
        return {{}, Error{"too_deep", fmt::format("A request nests at most {} deep.", kDeepestRequest)}};
    }
    if (error) {
        return {{}, Error{"bad_json", fmt::format("{} is not JSON: {}.", quote(line), error.message())}};
    }
    if (!parsed.is_object()) {
        return {{}, Error{"bad_request", R"(A request is an object, such as {"move": "up"}.)"}};
    }
    const Value* id = parsed.get_object().if_contains("id");
    if (id != nullptr && !isId(*id)) {
        return {{}, Error{"bad_request", R"(An "id" is a number or a string.)"}};
    }
    return {id != nullptr ? Value(*id, boost::json::storage_ptr{}) : Value{}, readWish(parsed.get_object())};
}

std::string_view nameOfMove(game::Action action) {
    return isMovement(action) ? nameOf(directionOf(action)) : "quit";
}

Message success(const Value& id) {
    Message reply{"reply"};
    reply["id"] = id;
    reply["ok"] = true;
    return reply;
}

Message failure(const Value& id, const Error& error) {
    Message reply = success(id);
    reply["ok"] = false;
    reply["error"] = Object{{"code", error.code}, {"message", error.message}};
    return reply;
}

}  // namespace warren::ui::json
