#include "server/net/connection.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/ui/wording/wording.hpp"

namespace warren::net {

void Connection::serve(app::App& app, dialect::Arrival arrival) {
    endpoint_.emplace(app, std::move(arrival), [this] { advanceSoon(); });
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
    input_ = status == Transport::Status::Open ? Input::Idle : Input::Ended;
    if (status == Transport::Status::Failed) {
        close();
    } else {
        context_->scheduler->addReader(sharedAs<Client>());
    }
}

void Connection::writable() {
    if (phase_ != Phase::Closed && write()) {
        advance();
    }
}

// Every event leads here.
void Connection::advance() {
    if (output_ == Output::Blocked && endpoint_ && endpoint_->isClosed()) {
        closeInTime();  // Dropped while not reading, so its last lines may never go.
    }
    if (wake_ != Wake::Scheduled) {
        wake_ = output_ == Output::Idle ? Wake::None : Wake::Missed;
    }
    if (output_ != Output::Idle || phase_ == Phase::Closed) {
        return;
    }
    const bool isGreeting = phase_ == Phase::Greeting;
    exchange();
    if (isGreeting || !endpoint_ || context_->gate->isOpen(endpoint_->visitor().ticket())) {
        send();
    } else {
        output_ = Output::HeldAtGate;
        context_->gate->hold(sharedAs<Waiter>(), endpoint_->visitor().ticket());
    }
}

void Connection::wake() {
    wake_ = Wake::None;
    advance();
}

void Connection::saved() {
    if (phase_ != Phase::Closed) {
        send();
    }
}

void Connection::delayed(const Refusal& cause) {
    if (endpoint_ && (!unsent_.empty() || endpoint_->isBusy() || wake_ != Wake::None)) {
        // Nothing else is being written, so this short line fits unless the client has stopped reading.
        const std::string bytes = endpoint_->explanationOfDelay(cause);
        unsent_.insert(0, bytes.substr(transport_->write(bytes).value_or(0)));
    }
}

void Connection::refused(const Refusal& cause) {
    if (endpoint_) {
        unsent_ = endpoint_->abandon(cause);
        phase_ = Phase::Finishing;
        send();
    }
}

void Connection::advanceSoon() {
    if (std::exchange(wake_, Wake::Scheduled) != Wake::Scheduled) {
        context_->scheduler->addWoken(sharedAs<Client>());
    }
}

void Connection::exchange() {
    if (!endpoint_) {
        return;
    }
    try {
        endpoint_->receive(unread_);
        if (input_ == Input::Ended) {
            endpoint_->endInput();
        }
        endpoint_->takeOutput(unsent_);
        phase_ = endpoint_->isClosed() ? Phase::Finishing : Phase::Serving;
    } catch (const std::exception& error) {
        // A fault met by one player must not end everyone's game.
        spdlog::error("dropped a connection after an internal error: {}", error.what());
        endpoint_.reset();
    }
}

void Connection::send() {
    if (phase_ == Phase::Finishing) {
        endpoint_.reset();
    }
    context_->statistics.bytesSent += unsent_.size();
    if (!write()) {
        return;
    }
    if (!endpoint_) {
        linger();
    } else if (wake_ == Wake::Missed || (!unread_.empty() && !endpoint_->isBusy())) {
        advanceSoon();
    } else if (unread_.empty()) {
        read();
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
    if (input_ == Input::Ended) {
        close();
        return;
    }
    if (std::exchange(phase_, Phase::Lingering) != Phase::Lingering) {
        transport_->endOutput();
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
