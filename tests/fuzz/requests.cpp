#include <stdexcept>

#include "common/text.hpp"
#include "server/net/web/site.hpp"
#include "tests/fuzz/targets.hpp"

namespace warren::fuzz {
namespace {

void requireSound(const net::SiteAnswer& answer) {
    if (answer.response.empty()) {
        require(!answer.webSocketKey.empty() && !answer.host.empty(), "a WebSocket has a key and a host");
        require(answer.host.find_first_of(" ;'\"$`/\\") == std::string::npos, "a host is safe to paste");
        requirePrintable(answer.host);
        return;
    }
    const std::string_view head =
        std::string_view{answer.response}.substr(0, answer.response.find("\r\n\r\n"));
    require(head.starts_with("HTTP/1.1 ") && head.size() < answer.response.size(), "a response is whole");
    require(head.find("Content-Security-Policy") != std::string_view::npos, "every response has the policy");
}

}  // namespace

void httpRequest(std::string_view input) {
    std::size_t size = 0;
    while (size < input.size() && !net::isAnswerable(input.substr(0, size + 1), size)) {
        ++size;
    }
    require((size < input.size()) == net::isAnswerable(input, 0),
            "it does not matter how a request is split");
    requireSound(net::answerTo(input.substr(0, size + 1), {}));
    requireSound(net::answerTo(input, {net::parsePublicUrl("https://example.org/warren"), true}));
    try {
        const net::PublicUrl url = net::parsePublicUrl(input);
        requirePrintable(url.text);
        require(net::parsePublicUrl(url.text).origin == url.origin, "a public URL reads back");
    } catch (const std::invalid_argument& error) {
        requirePrintable(error.what());
    }
}

}  // namespace warren::fuzz
