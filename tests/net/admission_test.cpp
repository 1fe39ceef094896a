#include "server/net/admission.hpp"

#include "server/net/tcp/listener.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/lone_room.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("an IPv6 /64 is one address") {
    const auto subscriber = [](const char* address) {
        return net::subscriberOf(net::asio::ip::make_address(address));
    };
    CHECK(subscriber("2001:db8:0:1::1") == subscriber("2001:db8:0:1:ffff:ffff:ffff:ffff"));
    CHECK(subscriber("2001:db8:0:1::1") != subscriber("2001:db8:0:2::1"));
    CHECK(subscriber("192.0.2.1") != subscriber("192.0.2.2"));
    CHECK(subscriber("::ffff:192.0.2.1") != subscriber("::ffff:192.0.2.2"));
}

TEST_CASE("an address may connect 300 times at once, and then 20 times a second") {
    FakeRuntime runtime;
    const auto visits = [](net::Admission& admission, const std::string& address) {
        int count = 0;
        for (; count < 2000 && !reasonOf([&] { admission.enter(address); }); ++count) {
            admission.leave(address);
        }
        return count;
    };
    net::Admission admission{{.players = 10}, runtime.alarms()};
    CHECK(visits(admission, "a") == 300);
    CHECK(reasonOf([&] { admission.enter("a"); }) == Reason::ConnectingTooOften);
    CHECK(visits(admission, "b") == 300);
    runtime.wait(1s);
    CHECK(visits(admission, "a") == 20);

    net::Admission generous{{.players = 10, .playersPerAddress = 1000}, runtime.alarms()};
    CHECK(visits(generous, "a") == 1000);
    net::Admission unlimited{{.players = 10, .playersPerAddress = 0}, runtime.alarms()};
    CHECK(visits(unlimited, "a") == 2000);
}

}  // namespace
}  // namespace warren::test
