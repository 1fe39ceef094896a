#include "server/net/handshakes.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

class Waiter final : public net::Handshake {
public:
    Waiter(net::Handshakes& all, std::string name, std::string& closed)
        : all_{&all}, name_{std::move(name)}, closed_{&closed} {}

    void close() override {
        all_->remove(name_.substr(0, 1), *this);
        *closed_ += name_ + ' ';
    }

private:
    net::Handshakes* all_;
    /// It starts with the address.
    std::string name_;
    std::string* closed_;
};

TEST_CASE("the oldest handshake of the fullest address gives way") {
    net::Handshakes handshakes{4};
    std::string closed;
    for (const std::string name : {"a1", "b1", "b2", "b3", "b4", "c1", "d1"}) {
        handshakes.add(name.substr(0, 1), std::make_shared<Waiter>(handshakes, name, closed));
    }
    CHECK(closed == "b1 b2 b3 ");
    CHECK(handshakes.size() == 4);
    handshakes.closeAll();
    CHECK(std::ranges::count(closed, ' ') == 7);
    CHECK(handshakes.size() == 0);
}

}  // namespace
}  // namespace warren::test
