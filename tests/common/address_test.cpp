#include "common/address.hpp"

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("an address has a host, and may have a port") {
    CHECK(parseAddress("example.org") == Address{"example.org", 7420});
    CHECK(parseAddress("example.org:99") == Address{"example.org", 99});
    CHECK(parseAddress("::1") == Address{"::1", 7420});
    CHECK(parseAddress("[::1]") == Address{"::1", 7420});
    CHECK(parseAddress("[::1]:99") == Address{"::1", 99});
    CHECK(describe(Address{"::1", 99}) == "[::1]:99");
}

TEST_CASE("a bad address is refused") {
    CHECK_THROWS_AS(
        parseAddress(GENERATE(as<std::string>{}, "", ":99", "host:", "host:0", "host:65536", "host:x")),
        std::invalid_argument);
}

}  // namespace
}  // namespace warren::test
