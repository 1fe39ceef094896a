#include "common/spelling.hpp"

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("a near miss is one slip, or two in a long name") {
    for (const char* typed : {"port", "PORT_", "prt", "ports", "part", "prot"}) {
        CHECK(isNearMiss(typed, "port"));
    }
    for (const char* typed : {"", "host", "pt", "portal"}) {
        CHECK_FALSE(isNearMiss(typed, "port"));
    }
    CHECK(isNearMiss("PASWROD_FILE", "password-file"));
    CHECK_FALSE(isNearMiss("PASWROD_FIL", "password-file"));
}

}  // namespace
}  // namespace warren::test
