#include "client/link/address.hpp"

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("an address has a host, and may have a port") {
    CHECK(client::parseAddress("example.org") == client::Address{"example.org", 7420});
    CHECK(client::parseAddress("example.org:99") == client::Address{"example.org", 99});
    CHECK(client::parseAddress("::1") == client::Address{"::1", 7420});
    CHECK(client::parseAddress("[::1]") == client::Address{"::1", 7420});
    CHECK(client::parseAddress("[::1]:99") == client::Address{"::1", 99});
    CHECK(describe(client::Address{"::1", 99}) == "[::1]:99");
}

TEST_CASE("a bad address is refused") {
    CHECK_THROWS_AS(client::parseAddress(
                        GENERATE(as<std::string>{}, "", ":99", "host:", "host:0", "host:65536", "host:x")),
                    std::invalid_argument);
}

}  // namespace
}  // namespace warren::test
