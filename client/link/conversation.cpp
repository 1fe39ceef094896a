#include "client/link/conversation.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::client {
namespace {

constexpr std::size_t kLongestGreeting = 16 << 10;
constexpr int kLongestRefusal = 200;

std::string lastLineOf(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    return shortened(text.substr(text.rfind('\n') + 1), kLongestRefusal);
}

// The first whole line that follows a prompt. Chat starts on a line of its own.
std::string answerIn(std::string_view text) {
    for (const std::string_view line : split(text.substr(0, text.rfind('\n') + 1), '\n')) {
        if (line.starts_with(kLobbyPrompt) && line.size() > kLobbyPrompt.size() + 1) {
            return lastLineOf(line.substr(kLobbyPrompt.size()));
        }
    }
    return "";
}

}  // namespace

Conversation::Conversation(Link& link, const Hello& hello, const Credentials& credentials,
                           std::chrono::seconds patience)
    : link_{&link}, welcomeDeadline_{std::chrono::steady_clock::now() + patience} {
    std::string text;
    if (!credentials.password.empty()) {
        link_->send(credentials.password + '\n');
    }
    if (!credentials.key.empty() || credentials.remembered) {
        introduce(credentials, text);
    }
    link_->send(fmt::format("protocol {}\n", kProtocolVersion));
    send(hello);
    readText(text, [] { return false; });
    unread_.remove_prefix(1);
    try {
        awaitWelcome();
    } catch (const ProtocolError& error) {
        throw brokenBy(error);
    }
}

void Conversation::send(const ClientMessage& message) {
    std::string bytes;
    appendMessage(bytes, message);
    link_->send(bytes);
}

bool Conversation::fetch() {
    if (unread_.empty()) {
        unread_ = link_->receive();
    }
    return !unread_.empty();
}

std::optional<ServerMessage> Conversation::next() {
    const auto bytes = splitter_.next(unread_);
    return bytes ? std::optional{parseServerMessage(*bytes)} : std::nullopt;
}

LinkError Conversation::brokenBy(const ProtocolError& error) const {
    return LinkError{fmt::format("{} broke the protocol: it sent {}. Try telnet or nc instead.",
                                 link_->serverName(), error.what())};
}

void Conversation::awaitWelcome() {
    std::optional<ServerMessage> first;
    while (!first) {
        awaitBytes();
        first = next();
    }
    const auto* welcome = std::get_if<Welcome>(&*first);
    if (welcome == nullptr) {
        throw ProtocolError{"another message before Welcome"};
    }
    if (welcome->version != kProtocolVersion) {
        throw LinkError{
            fmt::format("{} speaks protocol {}, and this client speaks {}. Upgrade the older one.",
                        link_->serverName(), welcome->version, kProtocolVersion)};
    }
}

// Nothing is said before the prompt, since a server with a password would count it as a guess.
void Conversation::introduce(const Credentials& credentials, std::string& text) {
    const auto isInLobby = [&text] { return text.find(kLobbyPrompt) != std::string::npos; };
    readText(text, [&] {
        return isInLobby() || (credentials.password.empty() && text.ends_with(kPasswordPrompt));
    });
    if (!isInLobby()) {
        return;
    }
    if (const std::optional<Remember>& remembered = credentials.remembered) {
        link_->send(fmt::format("{} {} {}\n", kClientRemembers, remembered->name, remembered->key));
        return;
    }
    link_->send(fmt::format("login {}\n", credentials.key));
    readText(text, [&text] { return !answerIn(text).empty(); });
    if (const std::string answer = answerIn(text); !answer.starts_with(kYouAre)) {
        throw LinkError{fmt::format("{} refused the login: {}", link_->serverName(), answer)};
    }
}

void Conversation::readText(std::string& text, const std::function<bool()>& enough) {
    while (!enough() && !unread_.starts_with(kStartOfMessages)) {
        try {
            awaitBytes();
        } catch (const LinkError&) {
            if (text.empty()) {
                throw;
            }
            const std::string refusal = fmt::format("{} refused: {}", link_->serverName(), lastLineOf(text));
            if (text.find(kPasswordPrompt) != std::string::npos) {
                throw PasswordWanted{refusal};
            }
            throw LinkError{refusal};
        }
        const std::string_view more = unread_.substr(0, unread_.find(kStartOfMessages));
        text += more;
        unread_.remove_prefix(more.size());
        checkGreeting(*link_, text, text.find('\n') != std::string::npos || !unread_.empty(),
                      kLongestGreeting);
    }
}

void Conversation::awaitBytes() {
    while (!fetch()) {
        waitOn(*link_, welcomeDeadline_);
    }
}

}  // namespace warren::client
