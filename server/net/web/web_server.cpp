#include "server/net/web/web_server.hpp"

#include <spdlog/spdlog.h>

#include <boost/beast/http/status.hpp>

#include "common/text.hpp"
#include "server/net/web/websocket_transport.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::net {
namespace {

using HttpStatus = boost::beast::http::status;

constexpr std::chrono::seconds kLongestRequestTime{10};
// Long enough for the largest file over a very poor line.
constexpr std::chrono::seconds kLongestResponseTime{30};
// A class behind one address can all load the page at once.
constexpr int kRequestsInBurst = 2000;
constexpr std::chrono::milliseconds kCostOfRequest{20};

std::string refusalResponse(HttpStatus status, std::string_view why) {
    return net::refusalResponse(static_cast<unsigned>(status), why);
}

std::optional<asio::ip::address> addressIn(const std::string& text) {
    ErrorCode error;
    const asio::ip::address address = asio::ip::make_address(text, error);
    return error ? std::nullopt : std::optional{unmapped(address)};
}

}  // namespace

/// One request, and its response or its WebSocket.
class WebServer::Exchange final : public std::enable_shared_from_this<Exchange>,
                                  public Handshake,
                                  public Transport::Listener,
                                  public ConnectionScheduler::Client {
public:
    Exchange(WebServer& server, Socket socket, Tcp::endpoint peer)
        : server_{&server},
          peer_{std::move(peer)},
          reached_{localAddressOf(socket)},
          tcp_{std::make_unique<TcpTransport>(std::move(socket), *parts().poller)} {}

    void start() {
        parts().handshakes->add(subscriberOf(peer_.address()), shared_from_this());
        parts().context().scheduler->schedulePass();
        allow(kLongestRequestTime);
        tcp_->read(shared_from_this());
    }

    void close() override {
        if (tcp_) {
            const std::shared_ptr<Exchange> self = shared_from_this();
            release()->close();
        }
    }

private:
    [[nodiscard]] const ServerParts& parts() const { return server_->parts_; }

    void received(std::string_view bytes, Transport::Status status) override {
        if (status != Transport::Status::Open && (request_.empty() || isAnswered_)) {
            close();
            return;
        }
        request_ += bytes;
        if (isAnswered_ && request_.size() > 2 * kLongestRequest) {
            return;  // It may wait for the deadline, but costs nothing more.
        }
        if (!isAnswered_ &&
            (status != Transport::Status::Open || isAnswerable(request_, request_.size() - bytes.size()))) {
            deadline_.cancel();
            parts().context().scheduler->add(shared_from_this(), ConnectionScheduler::Rank::Costly);
        } else {
            tcp_->read(shared_from_this());
        }
    }

    void takeTurn() override {
        if (!tcp_) {
            return;
        }
        ++parts().context().statistics.webRequests;
        SiteAnswer answer = answerTo(request_, server_->site_);
        const std::optional<asio::ip::address> client =
            server_->clientOf(peer_.address(), answer.forwardedFor);
        if (!client) {
            respond(refusalResponse(HttpStatus::bad_request,
                                    "The proxy's X-Forwarded-For header must end in an IP address."));
            return;
        }
        const std::string payer = parts().payerOf(subscriberOf(*client));
        try {
            server_->requests_.check(payer);
        } catch (const Refusal& refusal) {
            respond(refusalResponse(HttpStatus::too_many_requests, ui::describe(refusal)));
            return;
        }
        server_->requests_.charge(payer, kCostOfRequest);
        if (answer.response.empty()) {
            upgrade(answer, *client);
        } else {
            respond(std::move(answer.response));
        }
    }

    void upgrade(const SiteAnswer& answer, const asio::ip::address& client) {
        ConnectionContext& context = parts().context();
        ++context.statistics.webSockets;
        auto transport = openWebSocket(release(), answer.webSocketKey, parts().executor, *context.alarms);
        app::Origin origin{subscriberOf(client), parts().publicAddress->seenFrom(reached_, answer.host),
                           parts().entrances};
        parts().connections->admit(std::make_shared<ConnectionVia>(context, std::move(transport)),
                                   {std::move(origin)},
                                   describe(Tcp::endpoint{client, peer_.port()}) + " (web)");
    }

    void respond(std::string response) {
        isAnswered_ = true;
        unsent_ = std::move(response);
        allow(kLongestResponseTime);
        writable();
    }

    // To close at once would reset a socket that has unread input, and the client would lose the response.
    void writable() override {
        const std::optional<std::size_t> taken = tcp_->write(unsent_);
        if (!taken) {
            close();
        } else if (unsent_.erase(0, *taken).empty()) {
            tcp_->endOutput(CloseReason::Done);
            tcp_->read(shared_from_this());
        } else {
            tcp_->awaitWritable(shared_from_this());
        }
    }

    void hungUp() override {}

    void allow(Duration time) { deadline_.setFor(parts().context().alarms->now() + time); }

    // Browsers open spare sockets and leave them silent, and would show an answer as that of their next
    // request.
    void timeOut() {
        if (!isAnswered_ && !request_.empty()) {
            std::ignore = tcp_->write(refusalResponse(
                HttpStatus::request_timeout,
                fmt::format("A request must arrive within {} seconds.", kLongestRequestTime.count())));
        }
        close();
    }

    std::unique_ptr<TcpTransport> release() {
        deadline_.cancel();
        parts().handshakes->remove(subscriberOf(peer_.address()), *this);
        return std::move(tcp_);
    }

    WebServer* server_;
    Tcp::endpoint peer_;
    asio::ip::address reached_;
    /// Null once closed or upgraded.
    std::unique_ptr<TcpTransport> tcp_;
    std::string request_;
    std::string unsent_;
    bool isAnswered_ = false;
    Alarm deadline_{*parts().context().alarms, [this] { timeOut(); }};
};

WebServer::WebServer(ServerParts parts, const Binding& binding, std::optional<PublicUrl> publicUrl,
                     const std::string& trustedProxy)
    : parts_{std::move(parts)},
      trustedProxy_{addressIn(trustedProxy == "localhost" ? "127.0.0.1" : trustedProxy)},
      requests_{*parts_.context().alarms, kRequestsInBurst * kCostOfRequest, Reason::ConnectingTooOften},
      listener_{parts_.executor,
                binding,
                {"--bind", "--web-port"},
                [this](Socket socket, const Tcp::endpoint& peer) {
                    std::make_shared<Exchange>(*this, std::move(socket), peer)->start();
                }},
      site_{std::move(publicUrl), endpoint().address().is_loopback() && !trustedProxy_} {
    if (!trustedProxy.empty() && !trustedProxy_) {
        throw std::invalid_argument{
            fmt::format("--trusted-proxy needs the proxy's IP address, such as 127.0.0.1, and {} is not one.",
                        quote(trustedProxy))};
    }
}

std::optional<asio::ip::address> WebServer::clientOf(const asio::ip::address& peer,
                                                     const std::string& forwardedFor) {
    if (forwardedFor.empty()) {
        return peer;
    }
    if (unmapped(peer) == trustedProxy_) {
        return addressIn(forwardedFor);
    }
    if (!std::exchange(hasWarnedOfProxy_, true)) {
        spdlog::warn(
            "{0} sent X-Forwarded-For. If that is your proxy, give --trusted-proxy {0}, or all its visitors "
            "count as one address",
            unmapped(peer).to_string());
    }
    return peer;
}

}  // namespace warren::net
