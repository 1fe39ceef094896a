#include "server/net/tcp/tcp_transport.hpp"

#include <netinet/tcp.h>
#include <boost/asio/bind_allocator.hpp>

namespace warren::net {
namespace {

// Without this, the kernel holds megabytes for a client that has stopped reading.
constexpr int kMostUnsentInKernel = 64 << 10;

// A peer that has vanished is given up five minutes after it was last heard. The kernel's probes carry no
// data, so no client ever sees them.
constexpr std::array<std::pair<int, int>, 4> kTcpOptions{{{TCP_NOTSENT_LOWAT, kMostUnsentInKernel},
                                                          {TCP_KEEPIDLE, 120},
                                                          {TCP_KEEPINTVL, 30},
                                                          {TCP_USER_TIMEOUT, 300'000}}};

}  // namespace

TcpTransport::TcpTransport(Socket accepted) : socket_{std::move(accepted)} {
    // These fail only on a socket that is already dead, which the first read reports.
    ErrorCode ignored;
    socket().non_blocking(true, ignored);
    socket().set_option(Tcp::no_delay{true}, ignored);
    socket().set_option(Socket::keep_alive{true}, ignored);
    for (const auto& [option, value] : kTcpOptions) {
        setsockopt(socket().native_handle(), IPPROTO_TCP, option, &value, sizeof value);
    }
}

void TcpTransport::read(std::shared_ptr<Listener> listener) {
    auto onRead = [this, listener = std::move(listener)](ErrorCode error, std::size_t size) {
        const Status ending = error == asio::error::eof ? Status::Ended : Status::Failed;
        listener->received({readBuffer_.data(), size}, error ? ending : Status::Open);
    };
    socket().async_read_some(asio::buffer(readBuffer_),
                             asio::bind_allocator(readSlot_.allocator(), std::move(onRead)));
}

std::optional<std::size_t> TcpTransport::write(std::string_view bytes) {
    ErrorCode error;
    const std::size_t sent = socket().write_some(asio::buffer(bytes), error);
    return error && error != asio::error::would_block ? std::nullopt : std::optional{sent};
}

void TcpTransport::awaitWritable(std::shared_ptr<Listener> listener) {
    socket().async_wait(Socket::wait_write,
                        [listener = std::move(listener)](ErrorCode /*error*/) { listener->writable(); });
}

void TcpTransport::endOutput() {
    ErrorCode ignored;
    socket().shutdown(Socket::shutdown_send, ignored);
}

}  // namespace warren::net
