#include "tests/support/clients.hpp"

#include "common/frame_difference.hpp"
#include "common/key_decoder.hpp"
#include "common/layout.hpp"
#include "server/store/store.hpp"

namespace warren::test {

FakeServer::FakeServer(game::Catalogue catalogue) {
    restart(std::move(catalogue));
}

void FakeServer::restart(game::Catalogue catalogue) {
    if (store_) {
        store_->commit();
    }
    hub_.reset();
    store_.reset();
    store_ = store::openStore({folder_.path()});
    const auto calendar = [this] {
        return std::chrono::sys_days{std::chrono::year{2030} / 1 / 1} + now_.time_since_epoch();
    };
    session::Worker& worker = *this;
    hub_ = std::make_unique<session::Hub>(
        std::move(catalogue), [this] { return now_; }, worker, session::Reach::Online,
        session::Saving{store_.get(), calendar});
}

void FakeServer::wait(std::chrono::milliseconds time) {
    const session::Time end = now_ + time;
    for (;;) {
        for (; !jobs_.empty(); jobs_.pop_front()) {
            if (const Job job = jobs_.front(); !job.cancelled.stop_requested()) {
                job.work();
                job.finish();
            }
        }
        const session::Time next = hub_->alarms().earliest().value_or(session::Time::max());
        now_ = std::clamp(next, now_, end);
        if (next > end) {
            return;
        }
        hub_->alarms().ringDue();
    }
}

TextClient::TextClient(FakeServer& server, const std::string& address)
    : hub_{&server.hub()},
      endpoint_{server.hub(), {address, {"example.org", 7420}}, [] {}},
      greeting_{read()} {}

std::string TextClient::send(std::string_view bytes) {
    const std::string input = unsent_ + std::string{bytes};
    std::string_view rest = input;
    std::string all;
    std::string some;
    do {
        endpoint_.receive(rest);
        endpoint_.takeOutput(some);
        hub_->archive()->store().commit();
        all += some;
    } while (!rest.empty() && !endpoint_.isClosed() && !endpoint_.isBusy());
    unsent_ = rest;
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
