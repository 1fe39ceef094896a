#include "server/net/connection.hpp"

#include <fmt/core.h>
#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include <boost/asio/bind_allocator.hpp>
#include <boost/asio/write.hpp>

namespace warren::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kLongestLinger = 5s;
// Without this, the kernel holds megabytes for a client that has stopped reading.
constexpr int kMostUnsentInKernel = 64 << 10;

// A peer that has vanished is given up five minutes after it was last heard. The kernel's probes carry no
// data, so no client ever sees them.
constexpr std::array<std::pair<int, int>, 4> kTcpOptions{{{TCP_NOTSENT_LOWAT, kMostUnsentInKernel},
                                                          {TCP_KEEPIDLE, 120},
                                                          {TCP_KEEPINTVL, 30},
                                                          {TCP_USER_TIMEOUT, 300'000}}};

}  // namespace

Connection::Connection(Socket socket, Switchboard& switchboard)
    : socket_{std::move(socket)}, switchboard_{&switchboard} {
    // These fail only on a socket that is already dead, which the first read reports.
    ErrorCode ignored;
    socket_.non_blocking(true, ignored);
    socket_.set_option(Tcp::no_delay{true}, ignored);
    socket_.set_option(Socket::keep_alive{true}, ignored);
    for (const auto& [option, value] : kTcpOptions) {
        setsockopt(socket_.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
    }
}

void Connection::serve(session::Hub& hub, session::Origin origin) {
    endpoint_.emplace(hub, std::move(origin), [this] { advanceSoon(); });
    advance();
}

void Connection::refuse(const std::string& reason) {
    unsent_ = fmt::format("{} cannot take you.\r\n{}\r\n", kGreetingStart, reason);
    advance();
}

void Connection::dismiss(std::string_view reason) {
    if (endpoint_) {
        endpoint_->dismiss(reason);
        advance();
    }
}

void Connection::close() {
    if (!socket_.is_open()) {
        return;
    }
    ErrorCode ignored;
    socket_.close(ignored);
    deadline_.reset();
    endpoint_.reset();
    switchboard_->committer->commitSoon();
    switchboard_->onClosed(*this);
}

// Every event leads here. Input is read only when all before it has been answered and sent, so a client
// that stops reading stops being read.
void Connection::advance() {
    if (writing_ && endpoint_ && endpoint_->isClosed()) {
        closeInTime();  // Dropped while not reading, so its last lines may never go.
    }
    wakeMissed_ = held_ || writing_;
    if (wakeMissed_ || !socket_.is_open()) {
        return;
    }
    exchange();
    // A greeting answers no key, and tells a newcomer that they have reached the right place.
    if (std::exchange(greeted_, true) && switchboard_->committer->mustHold()) {
        held_ = true;
        switchboard_->committer->hold(shared_from_this());
    } else {
        send();
    }
}

void Connection::explainDelay(std::string_view cause) {
    if (!unsent_.empty() && endpoint_) {
        // Nothing else is being written, so this short line fits unless the client has stopped reading.
        const std::string bytes = endpoint_->explanationOfDelay(cause);
        ErrorCode error;
        unsent_.insert(0, bytes.substr(socket_.write_some(asio::buffer(bytes), error)));
    }
}

void Connection::release() {
    held_ = false;
    if (socket_.is_open()) {
        send();
    }
}

void Connection::send() {
    if (std::exchange(lastOutputTaken_, false)) {
        endpoint_.reset();
        switchboard_->committer->commitSoon();
    }
    write();
    if (writing_ || !socket_.is_open()) {
        return;
    }
    if (!endpoint_) {
        linger();
    } else if (wakeMissed_ || (!unread_.empty() && !endpoint_->isBusy())) {
        advanceSoon();
    } else if (unread_.empty() && !inputEnded_) {
        read();
    }
}

void Connection::advanceSoon() {
    if (!std::exchange(awaitsWaking_, true)) {
        switchboard_->turns->addWoken(shared_from_this());
    }
}

void Connection::wake() {
    awaitsWaking_ = false;
    advance();
}

void Connection::exchange() {
    if (!endpoint_) {
        return;
    }
    try {
        endpoint_->lendBuffer(switchboard_->buffers.lend());
        endpoint_->receive(unread_);
        if (inputEnded_) {
            endpoint_->endInput();
        }
        endpoint_->takeOutput(unsent_);
        lastOutputTaken_ = endpoint_->isClosed();
    } catch (const std::exception& error) {
        // A fault met by one player must not end everyone's game.
        spdlog::error("dropped a connection after an internal error: {}", error.what());
        endpoint_.reset();
    }
}

void Connection::read() {
    if (std::exchange(reading_, true)) {
        return;
    }
    auto onRead = [self = shared_from_this()](ErrorCode error, std::size_t size) mutable {
        self->noteRead(error, size);
        Turns& turns = *self->switchboard_->turns;
        turns.addReader(std::move(self));
    };
    socket_.async_read_some(asio::buffer(readBuffer_),
                            asio::bind_allocator(readSlot_.allocator(), std::move(onRead)));
}

void Connection::noteRead(const ErrorCode& error, std::size_t size) {
    if (endpoint_) {
        endpoint_->prefetch();
    }
    reading_ = false;
    switchboard_->statistics.bytesReceived += size;
    unread_ = {readBuffer_.data(), size};
    inputEnded_ = error == asio::error::eof;
    if (error && !inputEnded_) {
        close();
    }
}

// Nearly every write fits in the socket at once, and then needs no trip through the event loop.
void Connection::write() {
    switchboard_->statistics.bytesSent += unsent_.size();
    ErrorCode error;
    const std::size_t sent = unsent_.empty() ? 0 : socket_.write_some(asio::buffer(unsent_), error);
    if (error && error != asio::error::would_block) {
        close();
    } else if (sent < unsent_.size()) {
        writing_ = true;
        asio::async_write(socket_, asio::buffer(unsent_) + sent,
                          [self = shared_from_this()](ErrorCode failure, std::size_t /*size*/) {
                              self->writing_ = false;
                              std::string{}.swap(self->unsent_);
                              if (failure) {
                                  self->close();
                              }
                              self->advance();
                          });
    } else {
        switchboard_->buffers.takeBack(unsent_);
    }
}

// Closing a socket that has unread input resets it, and the client would lose its last lines. So only the
// sending side is shut, and input is thrown away until the client closes too or its time is up.
void Connection::linger() {
    if (inputEnded_) {
        close();
        return;
    }
    if (!std::exchange(sendingShut_, true)) {
        ErrorCode ignored;
        socket_.shutdown(Socket::shutdown_send, ignored);
        closeInTime();
    }
    read();
}

void Connection::closeInTime() {
    if (!deadline_) {
        deadline_ = std::make_unique<Timer>(socket_.get_executor(), kLongestLinger);
        deadline_->async_wait([self = shared_from_this()](ErrorCode /*cancelled*/) { self->close(); });
    }
}

}  // namespace warren::net
