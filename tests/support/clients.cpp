#include "tests/support/clients.hpp"

#include "common/frame_difference.hpp"
#include "common/key_decoder.hpp"
#include "common/layout.hpp"

namespace warren::test {

TextClient::TextClient(FakeServer& server, const std::string& address)
    : TextClient{server, dialect::Arrival{.origin = {address, {"example.org", 7420}}, .hasTelnet = true}} {}

TextClient::TextClient(FakeServer& server, dialect::Arrival arrival)
    : server_{&server},
      endpoint_{server.app(), std::move(arrival), [this] { isWoken_ = true; }},
      greeting_{read()} {}

std::string TextClient::send(std::string_view bytes) {
    const std::string input = unsent_ + std::string{bytes};
    std::string_view rest = input;
    std::string all;
    std::string some;
    do {
        endpoint_.receive(rest);
        isWoken_ = false;
        endpoint_.takeOutput(some);
        all += some;
    } while (server_->runStore() || (!endpoint_.isClosed() && isWoken_) ||
             (!rest.empty() && !endpoint_.isClosed() && !endpoint_.isBusy()));
    unsent_ = rest;
    if (rest.empty()) {
        endpoint_.awaitInput();
    }
    return all;
}

std::string TextClient::hangUp() {
    endpoint_.endInput();
    return send("");
}

std::string withoutSecrets(std::string text) {
    for (const std::string_view start : {"\nRoom ", " replay "}) {
        for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
            text.erase(at + 1, text.find('\n', at + 1) - at - 1);
        }
    }
    return text;
}

NativeClient::NativeClient(FakeServer& server, const Hello& hello, const std::string& lines)
    : connection_{server} {
    const std::string answer = connection_.send(lines + "protocol 1\n");
    take(answer.substr(answer.find(kStartOfMessages) + 1));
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

std::string NativeClient::screen() {
    sendBytes("");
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
        } else if (const auto* seat = std::get_if<SeatToken>(&message)) {
            token_ = seat->token;
        } else if (const auto* last = std::get_if<Goodbye>(&message)) {
            goodbye_ = *last;
        }
    }
}

}  // namespace warren::test
