#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/link/link.hpp"
#include "server/ui/json/message.hpp"

namespace warren::client {

/// A message from the server.
struct JsonLine {
    /// With its line end.
    std::string text;
    ui::json::Value value;

    /// These take a JSON pointer, such as "/you/status". A missing field is empty, or 0.
    [[nodiscard]] std::string_view stringAt(std::string_view pointer) const;
    [[nodiscard]] long long numberAt(std::string_view pointer) const;
    [[nodiscard]] const ui::json::Array& arrayAt(std::string_view pointer) const;
};

/// The client's side of the JSON dialect.
class JsonConversation {
public:
    /// Gets past the greeting and any password. Throws `LinkError` or `PasswordWanted`.
    JsonConversation(Link& link, const std::string& password);

    /// Without its line end.
    void send(std::string_view request);
    /// A lobby command.
    void sendCommand(std::string_view command);
    void prepare(Poller& poller) { link_->prepare(poller); }
    /// Nothing if no whole one has come. Throws `LinkError`.
    [[nodiscard]] std::optional<JsonLine> next();
    /// Sends the request, and waits for its reply. Events are passed over. Throws `LinkError`.
    [[nodiscard]] JsonLine ask(const ui::json::Object& request);

    /// Gives up any seat, and waits a moment for the server to have seen that.
    void quit();

private:
    void awaitBytes(std::chrono::steady_clock::time_point deadline);

    Link* link_;
    std::string received_;
    /// How much of that is known to hold no line end.
    std::size_t searched_ = 0;
};

}  // namespace warren::client
