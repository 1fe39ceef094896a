#include "server/net/admin_socket.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <filesystem>

#include "common/messages.hpp"
#include "common/text.hpp"
#include "common/wire.hpp"
#include "server/net/tcp/listener.hpp"
#include "server/ui/admin_console.hpp"
#include "server/ui/parser.hpp"

namespace warren::net {
namespace {

// Takes what `who` shows, and any address of an IPv6 subscriber.
std::optional<std::string> subscriberIn(std::string_view text) {
    const auto parse = [](std::string_view part) {
        ErrorCode error;
        const asio::ip::address address = asio::ip::make_address(std::string{part}, error);
        return error ? std::nullopt : std::optional{address};
    };
    const std::string_view beforePrefix = text.substr(0, text.find('/'));
    if (const auto address = parse(beforePrefix);
        address && (beforePrefix == text || (address->is_v6() && text.ends_with("/64")))) {
        return subscriberOf(*address);
    }
    const bool isMistyped = std::ranges::count(beforePrefix, '.') > 1 &&
                            beforePrefix.find_first_not_of("0123456789.") == std::string_view::npos;
    if (isMistyped || parse(beforePrefix) || parse(text.substr(0, text.find(':'))) ||
        (text.starts_with('[') && parse(text.substr(1, text.find(']') - 1)))) {
        throw ui::ParseError{quote(text) +
                             " is not one address. Give it as 'who' shows it, with no port or range."};
    }
    return std::nullopt;
}

}  // namespace

/// One command and its answer.
class AdminSocket::Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(UnixSocket socket, AdminSocket& owner)
        : socket_{std::move(socket)},
          owner_{&owner},
          console_{*owner.administration_,
                   {subscriberIn, [](const std::string& text) { spdlog::info("{}", text); },
                    [this](const ui::AdminConsole::Part& part) { send(part); }}} {}

    void start() {
        asio::async_read_until(
            socket_, asio::dynamic_buffer(line_, kLongestClientMessage), '\n',
            [self = shared_from_this()](ErrorCode error, std::size_t size) {
                if (error) {
                    self->close();
                } else {
                    self->attempt([&] { self->console_.run(self->line_.substr(0, size - 1)); });
                }
            });
    }

    void close() {
        ErrorCode ignored;
        socket_.close(ignored);
        std::erase(owner_->exchanges_, shared_from_this());
    }

private:
    void attempt(const std::function<void()>& step) {
        if (!socket_.is_open()) {
            return;
        }
        try {
            step();
        } catch (const std::exception& fault) {
            spdlog::error("an admin command failed: {}", fault.what());
            close();
        }
        owner_->afterWork_();
    }

    // Each part waits for the last to be read, so a long list needs neither a long pass nor much memory.
    void send(const ui::AdminConsole::Part& part) {
        using enum ui::AdminConsole::Part::Kind;
        unsent_.clear();
        if (part.kind != Refusal) {
            appendMessage(unsent_, Text{Channel::Output, part.text});
        }
        if (part.kind != More) {
            appendMessage(unsent_, part.kind == Last ? Goodbye{} : Goodbye{CloseReason::Refused, part.text});
        }
        asio::async_write(
            socket_, asio::buffer(unsent_),
            [self = shared_from_this(), kind = part.kind](ErrorCode error, std::size_t /*size*/) {
                if (error || kind != More) {
                    self->close();
                } else {
                    self->attempt([&] { self->console_.sendMore(); });
                }
            });
    }

    UnixSocket socket_;
    AdminSocket* owner_;
    ui::AdminConsole console_;
    std::string line_;
    std::string unsent_;
};

AdminSocket::AdminSocket(const Executor& executor, const std::string& folder,
                         app::Administration& administration, std::function<void()> afterWork)
    : path_{std::filesystem::path{folder} / kAdminSocketName},
      administration_{&administration},
      afterWork_{std::move(afterWork)},
      acceptor_{executor, Unix{}},
      pause_{executor} {
    std::filesystem::remove(path_);  // A crash leaves it behind.
    withAdminEndpoint(folder, [this](const Unix::endpoint& endpoint) { acceptor_.bind(endpoint); });
    // Before anyone can connect, since the folder itself may be open to others.
    std::filesystem::permissions(path_,
                                 std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    acceptor_.listen();
    accept();
}

void AdminSocket::close() {
    acceptor_.close();
    pause_.cancel();
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    for (const std::shared_ptr<Exchange>& exchange : std::exchange(exchanges_, {})) {
        exchange->close();
    }
}

void AdminSocket::accept() {
    acceptor_.async_accept([this](ErrorCode error, UnixSocket socket) {
        if (!acceptor_.is_open()) {
            return;
        }
        if (!error) {
            exchanges_.emplace_back(std::make_shared<Exchange>(std::move(socket), *this))->start();
        }
        // Without descriptors, trying again at once would spin.
        pause_.expires_after(std::chrono::milliseconds{error ? 100 : 0});
        pause_.async_wait([this](ErrorCode /*cancelled*/) { accept(); });
    });
}

}  // namespace warren::net
