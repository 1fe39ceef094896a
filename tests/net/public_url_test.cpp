#include "server/net/web/public_url.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("a public URL is written as a browser would write it") {
    const auto [typed, text, origin, host] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"https://example.org", "https://example.org/", "https://example.org", "example.org"},
            {" HTTPS://Example.ORG:443/Games/w ", "https://example.org/Games/w/", "https://example.org",
             "example.org"},
            {"http://example.org:443/", "http://example.org:443/", "http://example.org:443", "example.org"},
            {"http://[2001:db8::1]:7480", "http://[2001:db8::1]:7480/", "http://[2001:db8::1]:7480",
             "2001:db8::1"},
        }));
    const net::PublicUrl url = net::parsePublicUrl(typed);
    CHECK(url.text == text);
    CHECK(url.origin == origin);
    CHECK(url.host == host);
}

TEST_CASE("a host that could not be pasted into a command is no host") {
    for (const char* authority :
         {"", "-oProxyCommand", "a b", "a;b", "a$(b)", "a/b", "a:b", "a:70000", "[::1", "[-o]"}) {
        INFO(authority);
        CHECK_FALSE(net::hostIn(authority));
    }
}

}  // namespace
}  // namespace warren::test
