#include "tests/bench/generator/link.hpp"

#include <libssh/libssh.h>
#include <netdb.h>
#include <netinet/tcp.h>

#include <cerrno>
#include <system_error>

namespace warren::bench {
namespace {

int connectTo(const std::string& port) {
    addrinfo* found = nullptr;
    if (getaddrinfo("127.0.0.1", port.c_str(), nullptr, &found) != 0) {
        throw std::runtime_error{"bad port " + port};
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address{found, freeaddrinfo};
    const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0 || connect(descriptor, address->ai_addr, address->ai_addrlen) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot connect"};
    }
    const int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return descriptor;
}

class TcpLink : public Link {
public:
    explicit TcpLink(int socket) : socket_{socket} {}

    [[nodiscard]] int socket() const final { return socket_; }
    void send(std::string_view bytes) override { ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    std::optional<std::string_view> receive(std::string& buffer) final {
        const ssize_t size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
        return size > 0 ? std::optional{std::string_view{buffer}.substr(0, static_cast<std::size_t>(size))}
                        : std::nullopt;
    }

private:
    int socket_;
};

/// What it receives keeps its few bytes of framing.
class WebLink final : public TcpLink {
public:
    explicit WebLink(int socket) : TcpLink{socket} {
        TcpLink::send(
            "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
        constexpr std::string_view kAccepted = "HTTP/1.1 101";
        std::string start(kAccepted.size(), '\0');
        if (recv(socket, start.data(), start.size(), MSG_WAITALL) < 0 || start != kAccepted) {
            throw std::runtime_error{"the WebSocket was refused: " + start};
        }
    }

    void send(std::string_view bytes) override {
        constexpr char kMask = 0x5a;
        std::string message{'\x82', static_cast<char>(0x80U | bytes.size()), kMask, kMask, kMask, kMask};
        for (const char byte : bytes) {
            message += static_cast<char>(byte ^ kMask);
        }
        TcpLink::send(message);
    }
};

/// With a terminal of 80x24, and the cipher that OpenSSH would choose. Its first bytes are its command.
class SshLink final : public Link {
public:
    explicit SshLink(int socket) {
        const bool readsConfigFiles = false;
        ssh_options_set(session_.get(), SSH_OPTIONS_PROCESS_CONFIG, &readsConfigFiles);
        ssh_options_set(session_.get(), SSH_OPTIONS_HOST, "guest@127.0.0.1");
        ssh_options_set(session_.get(), SSH_OPTIONS_FD, &socket);
        ssh_options_set(session_.get(), SSH_OPTIONS_CIPHERS_C_S, kOpenSshCiphers);
        ssh_options_set(session_.get(), SSH_OPTIONS_CIPHERS_S_C, kOpenSshCiphers);
        ssh_options_set(session_.get(), SSH_OPTIONS_HMAC_C_S, kOpenSshMacs);
        ssh_options_set(session_.get(), SSH_OPTIONS_HMAC_S_C, kOpenSshMacs);
        check(ssh_connect(session_.get()));
        check(ssh_userauth_none(session_.get(), nullptr));
        channel_ = ssh_channel_new(session_.get());  // NOLINT(cppcoreguidelines-prefer-member-initializer)
        check(ssh_channel_open_session(channel_));
        check(ssh_channel_request_pty_size(channel_, "xterm", 80, 24));
    }

    [[nodiscard]] int socket() const override { return ssh_get_fd(session_.get()); }

    void send(std::string_view bytes) override {
        // Or it would poll before it writes, and the generator must be faster than the server.
        ssh_set_fd_towrite(session_.get());
        if (ssh_is_blocking(session_.get()) != 0) {
            ssh_set_blocking(session_.get(), 0);
            ssh_channel_request_exec(channel_, std::string{bytes}.c_str());
        } else {
            ssh_channel_write(channel_, bytes.data(), static_cast<std::uint32_t>(bytes.size()));
        }
    }

    [[nodiscard]] bool holdsInput() const override { return ssh_channel_poll(channel_, 0) > 0; }

    std::optional<std::string_view> receive(std::string& buffer) override {
        const int size = ssh_channel_read_nonblocking(channel_, buffer.data(),
                                                      static_cast<std::uint32_t>(buffer.size()), 0);
        return size >= 0 ? std::optional{std::string_view{buffer}.substr(0, static_cast<std::size_t>(size))}
                         : std::nullopt;
    }

private:
    static constexpr const char* kOpenSshCiphers =
        "chacha20-poly1305@openssh.com,aes128-ctr,aes256-ctr,aes128-gcm@openssh.com,aes256-gcm@openssh.com";
    static constexpr const char* kOpenSshMacs = "hmac-sha2-256-etm@openssh.com,hmac-sha2-256";

    void check(int result) const {
        if (result != SSH_OK) {
            throw std::runtime_error{std::string{"SSH failed: "} + ssh_get_error(session_.get())};
        }
    }

    std::unique_ptr<ssh_session_struct, decltype(&ssh_free)> session_{ssh_new(), ssh_free};
    ssh_channel channel_ = nullptr;
};

}  // namespace

std::unique_ptr<Link> connectBy(std::string_view transport, const std::string& port) {
    if (transport == "ssh") {
        return std::make_unique<SshLink>(connectTo(port));
    }
    if (transport == "web") {
        return std::make_unique<WebLink>(connectTo(port));
    }
    return std::make_unique<TcpLink>(connectTo(port));
}

}  // namespace warren::bench
