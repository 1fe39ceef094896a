#include "server/net/connection.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/ui/wording/wording.hpp"

namespace warren::net {

// A fault met by one player must not end everyone's game.
template <typename Work>
void Connection::guard(const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        spdlog::error("dropped a connection after an internal error: {}", error.what());
        const Refusal fault{Reason::InternalError};
        unsent_ = endpoint_ ? endpoint_->abandon(fault) : ui::describe(fault) + "\r\n";
        endpoint_.reset();
    }
}

void Connection::serve(app::App& app, dialect::Arrival arrival) {
    // An introduction may start a game, so even the first output must wait to be saved.
    phase_ = arrival.introduction ? Phase::Serving : Phase::Greeting;
    guard([&] { endpoint_.emplace(app, std::move(arrival), [this] { wake(); }); });
    advance();
}

void Connection::refuse(const Refusal& refusal) {
    unsent_ = fmt::format(ui::kTurnedAway, kGreetingStart, ui::describe(refusal));
    advance();
}

void Connection::dismiss() {
    if (endpoint_) {
        endpoint_->dismiss();
        advance();
    }
}

void Connection::close() {
    if (std::exchange(phase_, Phase::Closed) == Phase::Closed) {
        return;
    }
    const std::shared_ptr<Connection> self = shared_from_this();  // The others may all let go of it.
    transport_->close();
    deadline_.reset();
    endpoint_.reset();
    context_->onClosed(*this);
}

void Connection::received(std::string_view bytes, Transport::Status status) {
    context_->statistics.bytesReceived += bytes.size();
    unread_ = bytes;
    const Input ending = status == Transport::Status::Ended ? Input::Ended : Input::Failed;
    input_ = status == Transport::Status::Open ? Input::Idle : ending;
    advanceSoon(input_ == Input::Idle);
    context_->scheduler->serveFullGroup();
}

void Connection::writable() {
    output_ = Output::Unblocked;
    advanceSoon(awaitsAnswer_);
}

// It may only have closed its sending side, and still want its answers. So it gets a few seconds.
void Connection::hungUp() {
    if (output_ == Output::HeldAtGate) {
        closeInTime();
    }
}

void Connection::resized(Size window) {
    if (endpoint_) {
        endpoint_->resize(window);
        wake();
    }
}

void Connection::takeTurn() {
    if (input_ == Input::Failed) {
        close();
    } else if (phase_ != Phase::Closed && (output_ != Output::Unblocked || write())) {
        advance();
    }
}

void Connection::advance() {
    if (output_ == Output::Blocked && endpoint_ && endpoint_->isClosed()) {
        closeInTime();  // Dropped while not reading, so its last lines may never go.
    }
    isWoken_ = output_ != Output::Idle;
    if (output_ != Output::Idle || phase_ == Phase::Closed) {
        return;
    }
    const bool isGreeting = phase_ == Phase::Greeting;
    exchange();
    awaited_ = isGreeting || !endpoint_ ? storage::CommitGate::Tickets{} : endpoint_->visitor().tickets();
    sendWhenSaved();
}

void Connection::sendWhenSaved() {
    if (const storage::CommitGate::Ticket shut = context_->gate->shutAmong(awaited_); shut != 0) {
        output_ = Output::HeldAtGate;
        context_->gate->hold(sharedAs<Waiter>(), shut);
    } else {
        send();
    }
}

void Connection::wake() {
    isWoken_ = true;
    advanceSoon(awaitsAnswer_);
}

void Connection::saved() {
    if (phase_ != Phase::Closed) {
        deadline_.reset();
        sendWhenSaved();
    }
}

void Connection::delayed(const Refusal& cause) {
    if (endpoint_ && (!unsent_.empty() || endpoint_->isBusy() || isWoken_)) {
        // Nothing else is being written, so this short line fits unless the client has stopped reading.
        const std::string bytes = endpoint_->explanationOfDelay(cause);
        unsent_.insert(0, bytes.substr(transport_->write(bytes).value_or(0)));
    }
    // Nothing is read while output is held, and the wait may be long, so a client's going must be looked for.
    if (input_ >= Input::Ended) {
        hungUp();
    } else if (phase_ != Phase::Closed) {
        transport_->awaitHangUp(sharedAs<Listener>());
    }
}

void Connection::refused(const Refusal& cause) {
    if (endpoint_) {
        unsent_ = endpoint_->abandon(cause);
        phase_ = Phase::Finishing;
        send();
    }
}

void Connection::advanceSoon(bool hasAsked) {
    using enum ConnectionScheduler::Rank;
    ConnectionScheduler::Rank rank = hasAsked ? Asker : Onlooker;
    if (input_ < Input::Ended && endpoint_) {
        rank = endpoint_->visitor().seat() ? Player : rank;
        rank = endpoint_->visitor().hasLargeFrames() ? Costly : rank;
    }
    context_->scheduler->add(sharedAs<Client>(), rank);
}

void Connection::exchange() {
    guard([this] {
        if (!endpoint_) {
            return;
        }
        endpoint_->receive(unread_);
        if (input_ == Input::Ended) {
            endpoint_->endInput();
        }
        endpoint_->takeOutput(unsent_);
        awaitsAnswer_ = endpoint_->isBusy();
        phase_ = endpoint_->isClosed() ? Phase::Finishing : Phase::Serving;
    });
}

void Connection::send() {
    if (phase_ == Phase::Finishing && endpoint_) {
        closeReason_ = endpoint_->closeReason();
        endpoint_.reset();
    }
    context_->statistics.bytesSent += unsent_.size();
    if (!write()) {
        return;
    }
    if (!endpoint_) {
        linger();
        return;
    }
    // Even if there is more to send, or a client that is always behind could never say a word.
    if (unread_.empty()) {
        endpoint_->awaitInput();
        read();
    }
    if (isWoken_ || (!unread_.empty() && !endpoint_->isBusy())) {
        advanceSoon(awaitsAnswer_ || !unread_.empty());
    }
}

bool Connection::write() {
    const std::string_view rest = std::string_view{unsent_}.substr(sent_);
    const std::optional<std::size_t> taken = rest.empty() ? 0 : transport_->write(rest);
    if (!taken) {
        close();
    } else if (*taken < rest.size()) {
        sent_ += *taken;
        output_ = Output::Blocked;
        transport_->awaitWritable(sharedAs<Listener>());
    } else {
        sent_ = 0;
        output_ = Output::Idle;
        std::string{}.swap(unsent_);  // So that a waiting player holds no buffer.
    }
    return taken == rest.size();
}

void Connection::read() {
    if (input_ == Input::Idle) {
        input_ = Input::Reading;
        transport_->read(sharedAs<Listener>());
    }
}

// Closing a socket that has unread input resets it, and the client would lose its last lines. So only the
// sending side is shut, and input is thrown away until the client closes too or its time is up.
void Connection::linger() {
    if (phase_ != Phase::Lingering && input_ == Input::Ended && transport_->hasFarewell()) {
        input_ = Input::Idle;
    }
    if (input_ >= Input::Ended) {
        close();
        return;
    }
    if (std::exchange(phase_, Phase::Lingering) != Phase::Lingering) {
        transport_->endOutput(closeReason_);
        closeInTime();
    }
    read();
}

void Connection::closeInTime() {
    constexpr std::chrono::seconds kLongestLinger{5};
    if (!deadline_) {
        deadline_ = std::make_unique<Alarm>(*context_->alarms, [this] { close(); });
        deadline_->setFor(context_->alarms->now() + kLongestLinger);
    }
}

}  // namespace warren::net
