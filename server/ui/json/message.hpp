#pragma once

#include <array>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/value.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/game.hpp"

namespace warren::ui::json {

using Value = boost::json::value;
using Object = boost::json::object;
using Array = boost::json::array;

/// Memory for values that are all freed together. It saves about a twentieth of a key's CPU.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only what has been written is ever read.
class Arena {
public:
    /// No value that uses it may outlive the arena.
    [[nodiscard]] boost::json::storage_ptr storage() { return &resource_; }

private:
    std::array<unsigned char, 2048> first_;
    boost::json::monotonic_resource resource_{first_.data(), first_.size()};
};

/// One line for a client. A state can be megabytes long, so its lists are made only as they are written.
class Message {
public:
    /// Replaces `row`, which is still the last one, with the next. False at the end.
    using Rows = std::function<bool(Value& row)>;

    explicit Message(std::string_view type);
    Message(const Message&) = delete;
    Message(Message&&) = default;
    // The fields would stay in the arena that they had.
    Message& operator=(const Message&) = delete;
    Message& operator=(Message&&) = delete;
    ~Message() = default;

    Value& operator[](std::string_view name) { return fields_[name]; }
    /// `name` is a literal that needs no escaping.
    void addList(std::string_view name, Rows next) { lists_.push_back({name, std::move(next)}); }
    /// Of that game, which it keeps alive.
    void add(game::Snapshot snapshot, std::shared_ptr<const game::Game> game);

    /// Appends more of the line, and stops after a row once `out` is that large. True when it is complete.
    bool writeTo(std::string& out, std::size_t enough = SIZE_MAX);

private:
    struct List {
        std::string_view name;
        Rows next;
    };

    std::unique_ptr<Arena> arena_ = std::make_unique_for_overwrite<Arena>();
    Object fields_;
    std::shared_ptr<const game::Game> game_;
    std::vector<List> lists_;
    // How far it has been written.
    bool hasBegun_ = false;
    std::size_t list_ = 0;
    std::size_t rows_ = 0;
};

/// Null for nothing.
template <typename Held>
[[nodiscard]] Value orNull(const std::optional<Held>& held) {
    return held ? Value(*held) : Value{};
}

[[nodiscard]] inline Value orNull(std::string_view text) {
    return text.empty() ? Value{} : Value(text);
}

/// Users count seats and levels from 1.
[[nodiscard]] constexpr std::size_t fromOne(std::size_t index) {
    return index + 1;
}

/// For an enumeration whose values are in the order of `words`.
template <typename Enum>
[[nodiscard]] std::string_view wordFor(Enum value, std::initializer_list<std::string_view> words) {
    return std::span{words}[static_cast<std::size_t>(value)];
}

}  // namespace warren::ui::json
