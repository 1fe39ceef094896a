#include "server/net/web/site.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "common/text.hpp"
#include "server/net/web/page_files.hpp"

namespace warren::net {
namespace {

namespace http = boost::beast::http;
using Head = http::request<http::empty_body>;
using http::status;

constexpr std::string_view kSecurityHeaders =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n";

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kContentTypes{{
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
}};

std::string responseOf(status code, std::string_view headers, std::string_view body) {
    return fmt::format("HTTP/1.1 {} {}\r\n{}{}Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                       static_cast<unsigned>(code), std::string_view{http::obsolete_reason(code)}, headers,
                       kSecurityHeaders, body.size(), body);
}

std::string withoutBody(std::string response) {
    response.resize(response.find("\r\n\r\n") + 4);
    return response;
}

std::string plainRefusal(status code, std::string_view why, std::string_view headers = "") {
    return responseOf(code, fmt::format("Content-Type: text/plain; charset=utf-8\r\n{}", headers),
                      fmt::format("{}\n", why));
}

bool startsLikeHttp(std::string_view request) {
    return !request.empty() && request.front() >= 'A' && request.front() <= 'Z';
}

// A proxy adds its own client last. All before that is the client's word.
std::string lastForwardedIn(const Head& head) {
    std::string_view last;
    for (auto [field, end] = head.equal_range("X-Forwarded-For"); field != end; ++field) {
        last = field->value();
    }
    return std::string{trim(last.substr(last.rfind(',') + 1))};
}

// A proxy may or may not have taken the public URL's path off.
std::string_view fileNameIn(std::string_view target, const Site& site) {
    const std::string_view path = target.substr(0, target.find('?'));
    const std::string_view root = site.publicUrl && path.starts_with(site.publicUrl->path)
                                      ? std::string_view{site.publicUrl->path}
                                      : "/";
    if (!path.starts_with(root)) {
        return "";
    }
    return path == root ? "index.html" : path.substr(root.size());
}

std::string fileResponse(const Head& head, std::string_view name, const std::string& home) {
    const auto file = std::ranges::find(pageFiles(), name, &PageFile::name);
    const auto* type =
        std::ranges::find_if(kContentTypes, [name](const auto& each) { return name.ends_with(each.first); });
    if (file == pageFiles().end() || type == kContentTypes.end()) {
        return plainRefusal(status::not_found, "There is no such page. To play, open " + home);
    }
    // Browsers ask each time, so an upgrade never leaves them with a mixture of old and new files.
    const std::string headers = fmt::format("Content-Type: {}\r\nCache-Control: no-cache\r\nETag: \"{}\"\r\n",
                                            type->second, file->version);
    if (head[http::field::if_none_match].contains(file->version)) {
        return withoutBody(responseOf(status::not_modified, headers, file->content));
    }
    return responseOf(status::ok, headers, file->content);
}

// Any site can point a name of its own at 127.0.0.1, but no site owns these.
bool isUnclaimable(const std::string& host) {
    in6_addr address{};
    return host == "localhost" || host.ends_with(".localhost") ||
           inet_pton(AF_INET, host.c_str(), &address) == 1 ||
           inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

bool hasOwnOrigin(const Head& head, const std::string& host, const Site& site) {
    // Every browser sends one, and other programs could connect to the game's port anyway.
    if (head.count(http::field::origin) == 0) {
        return true;
    }
    const std::string origin = lowered(head[http::field::origin]);
    if (site.publicUrl && origin == site.publicUrl->origin) {
        return true;
    }
    const std::string authority = lowered(head[http::field::host]);
    return (origin == "http://" + authority || origin == "https://" + authority) &&
           (!site.isPrivate || isUnclaimable(host));
}

/// Empty if it may open.
std::string webSocketRefusal(const Head& head, const std::string& host, const Site& site) {
    constexpr std::size_t kKeyLength = 24;
    if (!boost::beast::websocket::is_upgrade(head) || head[http::field::sec_websocket_version] != "13") {
        return plainRefusal(status::upgrade_required,
                            "This address takes only a WebSocket. A proxy must pass the Upgrade header on.",
                            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n");
    }
    if (head[http::field::sec_websocket_key].size() != kKeyLength) {
        return plainRefusal(status::bad_request,
                            "The Sec-WebSocket-Key header is missing, or has the wrong length.");
    }
    if (!hasOwnOrigin(head, host, site)) {
        return plainRefusal(status::forbidden,
                            "Only this server's own page may connect. If this is it, give the server its "
                            "address with --public-url.");
    }
    return "";
}

SiteAnswer answerToHead(const Head& head, bool hasBody, const Site& site) {
    const std::optional<std::string> host = hostIn(head[http::field::host]);
    const std::string_view name = fileNameIn(head.target(), site);
    if (head.method() != http::verb::get && head.method() != http::verb::head) {
        return {plainRefusal(status::method_not_allowed, "Use GET.", "Allow: GET, HEAD\r\n")};
    }
    if (hasBody) {
        return {plainRefusal(status::payload_too_large, "A request here has no body.")};
    }
    // HTTP/1.0 needs none, and simple health checks send none.
    if (constexpr unsigned kFirstWithHost = 11; !host && head.version() >= kFirstWithHost) {
        return {plainRefusal(status::bad_request, "The Host header is missing, or names no host.")};
    }
    if (name != "ws") {
        const std::string reached =
            host ? fmt::format("http://{}/", std::string_view{head[http::field::host]}) : "/";
        return {fileResponse(head, name, site.publicUrl ? site.publicUrl->text : reached)};
    }
    return {webSocketRefusal(head, host.value_or(""), site),
            std::string{head[http::field::sec_websocket_key]}, host.value_or("")};
}

}  // namespace

bool isAnswerable(std::string_view request, std::size_t examined) {
    if (request.size() > kLongestRequest || (!request.empty() && !startsLikeHttp(request))) {
        return true;
    }
    for (std::size_t end = request.find('\n', examined); end != std::string_view::npos;
         end = request.find('\n', end + 1)) {
        const std::string_view before = request.substr(0, end);
        if (!before.ends_with('\r') || before.ends_with("\n\r")) {
            return true;
        }
    }
    return false;
}

SiteAnswer answerTo(std::string_view request, const Site& site) {
    if (!startsLikeHttp(request)) {
        return {plainRefusal(
            status::bad_request,
            "This is Warren's web port, which speaks plain HTTP. Open it as http://, not https://.")};
    }
    if (request.size() > kLongestRequest) {
        return {plainRefusal(status::request_header_fields_too_large,
                             fmt::format("A request may take {} bytes at most.", kLongestRequest))};
    }
    http::request_parser<http::empty_body> parser;
    parser.header_limit(kLongestRequest);
    parser.body_limit(boost::none);
    boost::system::error_code error;
    const std::size_t used = parser.put(boost::asio::buffer(request), error);
    if (error) {
        const std::string why = error == http::error::need_more
                                    ? "its lines must end in CR LF, and the last be empty"
                                    : error.message();
        return {plainRefusal(status::bad_request, fmt::format("That is not an HTTP request: {}.", why))};
    }
    const Head& head = parser.get();
    SiteAnswer answer = answerToHead(head, !parser.is_done(), site);
    if (answer.response.empty() && used < request.size()) {
        answer.response =
            plainRefusal(status::bad_request, "A WebSocket must wait for its answer before it sends.");
    }
    if (head.method() == http::verb::head) {
        answer.response = withoutBody(std::move(answer.response));
    }
    answer.forwardedFor = lastForwardedIn(head);
    return answer;
}

std::string refusalResponse(unsigned status, std::string_view why) {
    return plainRefusal(http::int_to_status(status), why);
}

}  // namespace warren::net
