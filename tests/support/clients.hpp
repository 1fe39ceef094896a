#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/wire.hpp"
#include "server/dialect/endpoint.hpp"
#include "tests/support/fake_server.hpp"

namespace warren::test {

/// Raw bytes to an endpoint and back.
class TextClient {
public:
    explicit TextClient(FakeServer& server, const std::string& address = "here");
    TextClient(FakeServer& server, dialect::Arrival arrival);

    [[nodiscard]] const std::string& greeting() const { return greeting_; }
    /// Returns all that the server says in answer.
    /// What the server does not take now is offered again at the next call.
    std::string send(std::string_view bytes);
    std::string read() { return send(""); }
    std::string hangUp();
    [[nodiscard]] dialect::Endpoint& endpoint() { return endpoint_; }

private:
    FakeServer* server_;
    bool isWoken_ = false;
    dialect::Endpoint endpoint_;
    std::string unsent_;
    std::string greeting_;
};

/// The text, without the random codes and tokens of its rooms and runs.
std::string withoutSecrets(std::string text);

/// Speaks the native protocol, and keeps what a real client would.
class NativeClient {
public:
    /// `lines` are sent before it asks for the protocol.
    NativeClient(FakeServer& server, const Hello& hello, const std::string& lines = "");

    void send(const ClientMessage& message);
    void sendBytes(std::string_view bytes);
    void press(Key key) { send(KeyPress{key}); }
    /// Takes the bytes that a terminal would send.
    void type(std::string_view typed);

    /// What print mode has put on stdout.
    [[nodiscard]] const std::string& output() const { return output_; }
    [[nodiscard]] const std::string& notices() const { return notices_; }
    /// What an 80 by 24 terminal shows now.
    [[nodiscard]] std::string screen();
    [[nodiscard]] const std::string& token() const { return token_; }
    [[nodiscard]] bool isConnected() const { return !goodbye_; }
    /// Throws if there has been none.
    [[nodiscard]] Goodbye goodbye() const;
    [[nodiscard]] std::size_t bytesExchanged() const { return bytesExchanged_; }

private:
    void take(std::string_view bytes);

    TextClient connection_;
    MessageSplitter splitter_{kLongestServerMessage};
    Frame frame_;
    std::string output_;
    std::string notices_;
    std::string token_;
    std::optional<Goodbye> goodbye_;
    std::size_t bytesExchanged_ = 0;
};

}  // namespace warren::test
