#include "server/net/web/websocket_transport.hpp"

#include <array>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace warren::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr std::size_t kLargestMessage = std::size_t{64} << 10U;
// Proxies close a WebSocket that is silent for a minute.
constexpr std::chrono::seconds kBetweenPings{45};
// Pings and empty messages bypass the limits on input, so a client may send only so many bytes of them.
constexpr std::ptrdiff_t kMostOverhead = 4096;
// A message of one byte takes seven.
constexpr std::ptrdiff_t kOverheadPerByte = 8;

// Beast's handlers cannot be copied into a `std::function`, and Boost 1.81's `any_completion_handler`
// overflows the stack when it is moved.
class ReadHandler : public Interface {
public:
    virtual void complete(ErrorCode error, std::size_t size) = 0;
};

template <typename Handler>
class ReadHandlerOf final : public ReadHandler {
public:
    explicit ReadHandlerOf(Handler handler) : handler_{std::move(handler)} {}
    void complete(ErrorCode error, std::size_t size) override { handler_(error, size); }

private:
    Handler handler_;
};

/// Beast does the framing, but over a `Transport` and not over Asio's socket, which costs a system call more
/// for each key. What Beast writes is taken at once and kept until it is sent, so its writes never overlap.
class WebSocketTransport final : public std::enable_shared_from_this<WebSocketTransport>,
                                 public Transport,
                                 public Transport::Listener {
public:
    WebSocketTransport(std::unique_ptr<Transport> tcp, Executor executor, Alarms& alarms)
        : tcp_{std::move(tcp)}, executor_{std::move(executor)}, alarms_{&alarms} {}

    void accept(std::string_view key) {
        constexpr unsigned kVersion = 11;
        using beast::http::field;
        websocket::request_type request{beast::http::verb::get, "/", kVersion};
        request.set(field::host, "warren");
        request.set(field::connection, "upgrade");
        request.set(field::upgrade, "websocket");
        request.set(field::sec_websocket_version, "13");
        request.set(field::sec_websocket_key, key);
        stream_ = std::make_unique<Stream>(NextLayer{this});
        stream_->binary(true);
        stream_->auto_fragment(false);
        stream_->read_message_max(0);  // It is never held whole.
        stream_->set_option(websocket::stream_base::decorator(
            [](websocket::response_type& response) { response.set(field::server, "Warren"); }));
        ErrorCode error;
        stream_->accept(request, error);
        hasFailed_ = error.failed();
        flush();
        nextPing_.setFor(alarms_->now() + kBetweenPings);
    }

    void read(std::shared_ptr<Transport::Listener> listener) override {
        reader_ = std::move(listener);
        readMessage();
    }

    std::optional<std::size_t> write(std::string_view bytes) override {
        std::size_t taken = 0;
        if (unsent_.empty()) {
            ErrorCode error;
            taken = stream_->write(asio::buffer(bytes, kLargestMessage), error);
            hasFailed_ = hasFailed_ || error.failed();
            flush();
        }
        return hasFailed_ ? std::nullopt : std::optional{taken};
    }

    void awaitWritable(std::shared_ptr<Transport::Listener> listener) override {
        writer_ = std::move(listener);
        tcp_->awaitWritable(shared_from_this());
    }

    void awaitHangUp(std::shared_ptr<Transport::Listener> listener) override {
        tcp_->awaitHangUp(std::move(listener));
    }

    void endOutput(CloseReason reason) override {
        nextPing_.cancel();
        stream_->async_close(reason == CloseReason::Stopping ? websocket::going_away : websocket::normal,
                             [self = shared_from_this()](ErrorCode /*error*/) {});
    }

    void close() override {
        nextPing_.cancel();
        tcp_->close();
        onRead_ = nullptr;
        stream_.reset();
        reader_.reset();
        writer_.reset();
    }

private:
    // NOLINTBEGIN(readability-identifier-naming): Beast chooses these names.
    struct NextLayer {
        using executor_type = Executor;

        WebSocketTransport* owner;

        [[nodiscard]] Executor get_executor() const { return owner->executor_; }

        template <typename Buffers>
        std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
            error.clear();
            return write_some(buffers);
        }

        template <typename Buffers>
        std::size_t write_some(const Buffers& buffers) {
            const std::size_t size = beast::buffer_bytes(buffers);
            std::string& unsent = owner->unsent_;
            unsent.resize(unsent.size() + size);
            return asio::buffer_copy(asio::buffer(unsent) + (unsent.size() - size), buffers);
        }

        template <typename Buffers, typename Handler>
        void async_write_some(const Buffers& buffers, Handler&& handler) {
            const std::size_t size = write_some(buffers);
            owner->flush();
            asio::post(get_executor(),
                       beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode{}, size));
        }

        template <typename Buffers, typename Handler>
        void async_read_some(const Buffers& buffers, Handler&& handler) {
            owner->readInto_ = beast::buffers_front(buffers);
            owner->onRead_ =
                std::make_unique<ReadHandlerOf<std::decay_t<Handler>>>(std::forward<Handler>(handler));
            owner->readFromTcp();
        }

        // Beast wants these declared before it will write, but never calls them.
        template <typename Buffers>
        std::size_t read_some(const Buffers& buffers);
        template <typename Buffers>
        std::size_t read_some(const Buffers& buffers, ErrorCode& error);

        // The connection closes the socket, when its read ends.
        template <typename Handler>
        friend void async_teardown(beast::role_type /*role*/, NextLayer& layer, Handler&& handler) {
            asio::post(layer.get_executor(),
                       beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode{}));
        }

        // For Beast's timeouts, which are off.
        friend void beast_close_socket(NextLayer& /*layer*/) {}
    };
    // NOLINTEND(readability-identifier-naming)

    /// Without compression, which would cost each player hundreds of kilobytes.
    using Stream = websocket::stream<NextLayer, false>;

    // NOLINTBEGIN(misc-no-recursion): each read starts the next only when it has completed.
    void readMessage() {
        stream_->async_read_some(asio::buffer(message_),
                                 [self = shared_from_this()](ErrorCode error, std::size_t size) {
                                     self->takeMessage(error, size);
                                 });
    }

    void takeMessage(const ErrorCode& error, std::size_t size) {
        if (!reader_) {
            return;
        }
        if (!error && size == 0) {
            readMessage();
            return;
        }
        credit_ = std::min(kMostOverhead, credit_ + (kOverheadPerByte * static_cast<std::ptrdiff_t>(size)));
        // A WebSocket cannot be half closed, so its end is never `Ended`.
        std::exchange(reader_, nullptr)
            ->received({message_.data(), error ? 0 : size}, error ? Status::Failed : Status::Open);
    }
    // NOLINTEND(misc-no-recursion)

    void readFromTcp() {
        if (unread_.empty()) {
            tcp_->read(shared_from_this());
        } else {
            asio::post(executor_, [self = shared_from_this()] { self->completeRead({}); });
        }
    }

    void received(std::string_view bytes, Status status) override {
        unread_ = bytes;
        credit_ -= std::ssize(bytes);
        const bool isSound = status == Status::Open && credit_ >= 0 && unsent_.size() < 2 * kLargestMessage;
        completeRead(isSound ? ErrorCode{} : asio::error::connection_aborted);
    }

    void completeRead(ErrorCode error) {
        if (onRead_) {
            const std::size_t size = error ? 0 : asio::buffer_copy(readInto_, asio::buffer(unread_));
            unread_.remove_prefix(size);
            std::exchange(onRead_, nullptr)->complete(error, size);
        }
    }

    void writable() override {
        flush();
        if (unsent_.empty() && writer_) {
            std::exchange(writer_, nullptr)->writable();
        }
    }

    void hungUp() override {}

    void flush() {
        if (unsent_.empty() || !stream_) {
            return;
        }
        const std::optional<std::size_t> taken = tcp_->write(unsent_);
        hasFailed_ = hasFailed_ || !taken;
        if (taken && *taken < unsent_.size()) {
            unsent_.erase(0, *taken);
            tcp_->awaitWritable(shared_from_this());
        } else {
            std::string{}.swap(unsent_);  // So that a waiting player holds no buffer.
        }
    }

    void ping() {
        credit_ = kMostOverhead;
        nextPing_.setFor(alarms_->now() + kBetweenPings);
        if (unsent_.empty()) {
            ErrorCode ignored;
            stream_->ping({}, ignored);
            flush();
        }
    }

    std::unique_ptr<Transport> tcp_;
    Executor executor_;
    Alarms* alarms_;
    /// Null once closed.
    std::unique_ptr<Stream> stream_;
    std::shared_ptr<Transport::Listener> reader_;
    std::shared_ptr<Transport::Listener> writer_;
    /// Beast's read that is under way.
    std::unique_ptr<ReadHandler> onRead_;
    asio::mutable_buffer readInto_;
    std::string_view unread_;
    std::string unsent_;
    std::ptrdiff_t credit_ = kMostOverhead;
    bool hasFailed_ = false;
    std::array<char, kReadSize> message_{};
    Alarm nextPing_{*alarms_, [this] { ping(); }};
};

}  // namespace

std::shared_ptr<Transport> openWebSocket(std::unique_ptr<Transport> tcp, std::string_view key,
                                         const Executor& executor, Alarms& alarms) {
    auto transport = std::make_shared<WebSocketTransport>(std::move(tcp), executor, alarms);
    transport->accept(key);
    return transport;
}

}  // namespace warren::net
