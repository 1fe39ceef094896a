#include "client/bots/json_conversation.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "client/programs/process.hpp"
#include "common/messages.hpp"
#include "common/text.hpp"

namespace warren::client {
namespace {

/// Several times the largest level.
constexpr std::size_t kLongestMessage = std::size_t{128} << 20U;
constexpr std::size_t kLongestPreamble = std::size_t{64} << 10U;

const ui::json::Value& fieldAt(const JsonLine& line, std::string_view pointer) {
    static const ui::json::Value kMissing;
    boost::json::error_code error;
    const ui::json::Value* found = line.value.find_pointer(pointer, error);
    return found != nullptr ? *found : kMissing;
}

}  // namespace

std::string_view JsonLine::stringAt(std::string_view pointer) const {
    const ui::json::Value& field = fieldAt(*this, pointer);
    return field.is_string() ? std::string_view{field.get_string()} : "";
}

long long JsonLine::numberAt(std::string_view pointer) const {
    const ui::json::Value& field = fieldAt(*this, pointer);
    return field.is_int64() ? field.get_int64() : 0;
}

const ui::json::Array& JsonLine::arrayAt(std::string_view pointer) const {
    static const ui::json::Array kNone;
    const ui::json::Value& field = fieldAt(*this, pointer);
    return field.is_array() ? field.get_array() : kNone;
}

JsonConversation::JsonConversation(Link& link, const std::string& password) : link_{&link} {
    const Deadline deadline = deadlineIn(kUsualPatience);
    const auto has = [this](std::string_view text) { return received_.find(text) != std::string::npos; };
    const auto readUntil = [&](std::string_view text) {
        while (!has(text)) {
            checkGreeting(link, received_, has("\n"), kLongestPreamble);
            if (password.empty() && received_.ends_with(kPasswordPrompt)) {
                throw PasswordWanted{fmt::format("{} refused: A password is needed.", link.serverName())};
            }
            if (has(fmt::format("\n{}There is no command 'json'", kLobbyPrompt))) {
                throw LinkError{fmt::format("{} is too old for bots. Upgrade it.", link.serverName())};
            }
            awaitBytes(deadline);
        }
    };
    try {
        if (!password.empty()) {
            send(password);
        }
        readUntil(kLobbyPrompt);
        send("json 1");
        // Lines of chat start with '<', and no other text of the lobby starts like this.
        constexpr std::string_view kFirstMessage = "\n{\"type\"";
        readUntil(kFirstMessage);
        received_.erase(0, received_.find(kFirstMessage) + 1);
    } catch (const LinkLost&) {
        if (received_.empty()) {
            throw;
        }
        throw LinkError{fmt::format("{} refused: {}", link.serverName(), lastLineIn(received_))};
    }
}

void JsonConversation::send(std::string_view request) {
    link_->send(fmt::format("{}\n", request));
}

void JsonConversation::sendCommand(std::string_view command) {
    send(boost::json::serialize(ui::json::Object{{"do", command}}));
}

std::optional<JsonLine> JsonConversation::next() {
    std::size_t end = received_.find('\n', searched_);
    if (end == std::string::npos) {
        searched_ = received_.size();
        received_ += link_->receive();
        end = received_.find('\n', searched_);
    }
    if (end == std::string::npos && received_.size() <= kLongestMessage) {
        return std::nullopt;
    }
    JsonLine line{received_.substr(0, end + 1), {}};
    received_.erase(0, end + 1);
    searched_ = 0;
    boost::json::error_code error;
    line.value = boost::json::parse(line.text, error);
    if (error) {
        throw LinkError{
            fmt::format("{} broke the protocol: it sent {}.", link_->serverName(), quote(line.text))};
    }
    return line;
}

JsonLine JsonConversation::ask(const ui::json::Object& request) {
    send(boost::json::serialize(request));
    // It may have to wait for the solver, behind others at this address.
    const Deadline deadline = deadlineIn(std::chrono::minutes{2});
    for (;;) {
        if (std::optional<JsonLine> line = next(); !line) {
            awaitBytes(deadline);
        } else if (line->stringAt("/type") == "reply") {
            return std::move(*line);
        }
    }
}

void JsonConversation::quit() {
    sendCommand("quit");
    try {
        // Longer than a countdown, for which a move may be waiting.
        for (const Deadline deadline = deadlineIn(std::chrono::seconds{4});
             Deadline::clock::now() < deadline;) {
            received_.clear();
            awaitBytes(deadline);
        }
    } catch (const LinkError&) {
        return;  // The server has closed, as it should.
    }
}

void JsonConversation::awaitBytes(Deadline deadline) {
    const std::size_t before = received_.size();
    while ((received_ += link_->receive()).size() == before) {
        waitOn(*link_, deadline);
    }
}

}  // namespace warren::client
