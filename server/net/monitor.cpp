#include "server/net/monitor.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace warren::net {
namespace {

namespace http = boost::beast::http;
using Request = http::request<http::empty_body>;
using Response = http::response<http::string_body>;

constexpr std::size_t kMostExchanges = 8;
constexpr std::chrono::seconds kLongestExchange{5};
constexpr unsigned kHttp11 = 11;

Response plainResponse(http::status status, std::string text) {
    Response response{status, kHttp11, std::move(text)};
    response.set(http::field::content_type, "text/plain; version=0.0.4; charset=utf-8");
    response.keep_alive(false);
    response.prepare_payload();
    return response;
}

Response responseTo(const Request& request, const Monitor::Pages& pages) {
    const auto path = request.target().substr(0, request.target().find('?'));
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
        Response refusal = plainResponse(http::status::method_not_allowed, "Use GET.\n");
        refusal.set(http::field::allow, "GET, HEAD");
        return refusal;
    }
    if (path == "/metrics") {
        return plainResponse(http::status::ok, pages.metrics());
    }
    if (path != "/health") {
        return plainResponse(http::status::not_found, "There are /metrics and /health.\n");
    }
    const std::optional<std::string> trouble = pages.trouble();
    return plainResponse(trouble ? http::status::service_unavailable : http::status::ok,
                         trouble.value_or("ok") + '\n');
}

}  // namespace

/// One request and its answer.
class Monitor::Exchange : public std::enable_shared_from_this<Exchange> {
public:
    explicit Exchange(Socket socket)
        : socket_{std::move(socket)}, deadline_{socket_.get_executor(), kLongestExchange} {}

    void start(const Pages& pages) {
        deadline_.async_wait([self = shared_from_this()](ErrorCode /*cancelled*/) { self->close(); });
        http::async_read(socket_, buffer_, request_,
                         [self = shared_from_this(), &pages](ErrorCode error, std::size_t /*size*/) {
                             self->send(error
                                            ? plainResponse(http::status::bad_request, error.message() + '\n')
                                            : responseTo(self->request_, pages));
                         });
    }

    void close() {
        ErrorCode ignored;
        socket_.close(ignored);
        deadline_.cancel();
    }

private:
    // It is far smaller than a new socket's buffer, so the write cannot wait.
    void send(Response response) {
        if (request_.method() == http::verb::head) {
            response.body().clear();
        }
        ErrorCode ignored;
        socket_.non_blocking(true, ignored);
        http::write(socket_, response, ignored);
        close();
    }

    Socket socket_;
    Timer deadline_;
    boost::beast::flat_buffer buffer_{std::size_t{16} << 10U};
    Request request_;
};

Monitor::Monitor(const Executor& executor, const Binding& binding, Pages pages)
    : pages_{std::move(pages)},
      listener_{executor,
                binding,
                {"--metrics-bind", "--metrics-port"},
                [this](Socket socket, const Tcp::endpoint& /*peer*/) { answer(std::move(socket)); }} {}

void Monitor::close() {
    listener_.close();
    for (const std::weak_ptr<Exchange>& exchange : exchanges_) {
        if (const auto open = exchange.lock()) {
            open->close();
        }
    }
}

// The oldest gives way, so that silent connections cannot keep a health check out.
void Monitor::answer(Socket socket) {
    std::erase_if(exchanges_, [](const auto& exchange) { return exchange.expired(); });
    if (exchanges_.size() == kMostExchanges) {
        exchanges_.front().lock()->close();
        exchanges_.erase(exchanges_.begin());
    }
    const auto exchange = std::make_shared<Exchange>(std::move(socket));
    exchanges_.push_back(exchange);
    exchange->start(pages_);
}

}  // namespace warren::net
