#include "tests/support/clients.hpp"

#include "common/frame_difference.hpp"
#include "common/key_decoder.hpp"
#include "common/layout.hpp"

namespace warren::test {

FakeServer::FakeServer(game::Catalogue catalogue) : hub_{std::move(catalogue), [this] { return now_; }} {}

TextClient::TextClient(FakeServer& server) : endpoint_{server.hub()}, greeting_{send("")} {}

std::string TextClient::send(std::string_view bytes) {
    std::string all;
    std::string some;
    do {
        endpoint_.receive(bytes);
        endpoint_.takeOutput(some);
        all += some;
    } while (!bytes.empty() && !endpoint_.isClosed());
    return all;
}

std::string TextClient::hangUp() {
    endpoint_.endInput();
    return send("");
}

NativeClient::NativeClient(FakeServer& server, const Hello& hello) : connection_{server} {
    take(connection_.send("protocol 1\n").substr(1));
    send(hello);
}

void NativeClient::send(const ClientMessage& message) {
    std::string bytes;
    appendMessage(bytes, message);
    sendBytes(bytes);
}

void NativeClient::sendBytes(std::string_view bytes) {
    bytesExchanged_ += bytes.size();
    take(connection_.send(bytes));
}

void NativeClient::type(std::string_view typed) {
    KeyDecoder decoder;
    for (const char byte : typed) {
        for (const Key key : decoder.feed(byte)) {
            press(key);
        }
    }
    for (const Key key : decoder.flush()) {
        press(key);
    }
}

std::string NativeClient::screen() const {
    std::string text;
    for (const Line& row : layOut(frame_, {24, 80})) {
        text += plainText(row) + '\n';
    }
    return text;
}

Goodbye NativeClient::goodbye() const {
    if (!goodbye_) {
        throw std::logic_error{"the server has not said goodbye"};
    }
    return *goodbye_;
}

void NativeClient::take(std::string_view bytes) {
    bytesExchanged_ += bytes.size();
    while (const auto whole = splitter_.next(bytes)) {
        const ServerMessage message = parseServerMessage(*whole);
        if (const auto* update = std::get_if<FrameUpdate>(&message)) {
            applyDifference(frame_, update->difference);
            appendText(output_, frame_);
        } else if (const auto* text = std::get_if<Text>(&message)) {
            (text->channel == Channel::Output ? output_ : notices_) += text->text;
        } else if (const auto* last = std::get_if<Goodbye>(&message)) {
            goodbye_ = *last;
        }
    }
}

}  // namespace warren::test
