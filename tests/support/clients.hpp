#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/wire.hpp"
#include "server/dialect/endpoint.hpp"
#include "tests/support/games.hpp"

namespace warren::test {

/// A hub whose clock moves only when told to.
class FakeServer {
public:
    explicit FakeServer(game::Catalogue catalogue = smallCatalogue());

    [[nodiscard]] session::Hub& hub() { return hub_; }
    void wait(std::chrono::milliseconds time) { now_ += time; }

private:
    session::Time now_;
    session::Hub hub_;
};

/// Raw bytes to an endpoint and back.
class TextClient {
public:
    explicit TextClient(FakeServer& server);

    [[nodiscard]] const std::string& greeting() const { return greeting_; }
    /// Returns all that the server says in answer.
    std::string send(std::string_view bytes);
    std::string hangUp();
    [[nodiscard]] dialect::Endpoint& endpoint() { return endpoint_; }

private:
    dialect::Endpoint endpoint_;
    std::string greeting_;
};

/// Speaks the native protocol, and keeps what a real client would.
class NativeClient {
public:
    NativeClient(FakeServer& server, const Hello& hello);

    void send(const ClientMessage& message);
    void sendBytes(std::string_view bytes);
    void press(Key key) { send(KeyPress{key}); }
    /// Takes the bytes that a terminal would send.
    void type(std::string_view typed);

    /// What print mode has put on stdout.
    [[nodiscard]] const std::string& output() const { return output_; }
    [[nodiscard]] const std::string& notices() const { return notices_; }
    /// What an 80 by 24 terminal shows now.
    [[nodiscard]] std::string screen() const;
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
    std::optional<Goodbye> goodbye_;
    std::size_t bytesExchanged_ = 0;
};

}  // namespace warren::test
