#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "server/app/administration.hpp"

namespace warren::ui {

/// One command line of the operator's, and its answer.
class AdminConsole {
public:
    struct Part {
        enum class Kind : std::uint8_t { More, Last, Refusal };

        Kind kind = Kind::Last;
        std::string text;
    };

    struct Hooks {
        /// The address as limits count it; nothing if the text is no address. Throws `ParseError` if it is
        /// nearly one.
        std::function<std::optional<std::string>(std::string_view)> addressOf;
        std::function<void(const std::string&)> log;
        /// Called at once or later.
        std::function<void(Part)> send;
    };

    AdminConsole(app::Administration& administration, Hooks hooks)
        : administration_{&administration}, hooks_{std::move(hooks)} {}

    void run(std::string_view line);
    /// Sends the next part, after one that said that there is more.
    void sendMore() { std::exchange(more_, nullptr)(); }

private:
    /// Throws `Refusal` or `ParseError`.
    void dispatch(std::string_view word, std::string_view arguments);
    void ban(std::string_view arguments);
    void listConnections(players::PlayerId after, std::string text);
    void listResults(long long after, const std::string& heading);

    /// `word(Value)` gives the whole answer.
    template <typename Value>
    [[nodiscard]] Callback<Value> answering(std::function<std::string(const Value&)> word);
    /// The same, for a change.
    template <typename Value>
    [[nodiscard]] Callback<Value> confirming(std::function<std::string(const Value&)> word);
    void refuse(const std::string& why) const;

    app::Administration* administration_;
    Hooks hooks_;
    std::function<void()> more_;
    Task task_;
};

}  // namespace warren::ui
