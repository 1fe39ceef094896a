#include "server/storage/commit_gate.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

class NotingWaiter final : public storage::CommitGate::Waiter {
public:
    NotingWaiter(std::string& log, char name) : log_{&log}, name_{name} {}
    void saved() override { *log_ += name_; }
    void delayed(const Refusal& /*cause*/) override { *log_ += '!'; }

private:
    std::string* log_;
    char name_;
};

TEST_CASE("the commit gate") {
    int commits = 0;
    std::string log;
    storage::CommitGate gate{[&] { ++commits; }};
    const auto changeAndHold = [&](char name) {
        gate.noteChange();
        gate.hold(std::make_shared<NotingWaiter>(log, name));
        return gate.latest();
    };

    SECTION("starts one commit for any number of changes, and none for none") {
        gate.commit();
        CHECK((gate.isOpen() && commits == 0));
        changeAndHold('a');
        changeAndHold('b');
        gate.commit();
        gate.commit();
        CHECK((!gate.isOpen() && commits == 1));
    }
    SECTION("releases in order, and only those whose changes are saved") {
        changeAndHold('a');
        const auto second = changeAndHold('b');
        const auto third = changeAndHold('c');
        gate.noteSaved(second);
        CHECK((log == "ab" && !gate.isOpen()));
        gate.noteSaved(third);
        CHECK((log == "abc" && gate.isOpen()));
    }
    SECTION("tells each waiter of a failure once, however often it recurs") {
        changeAndHold('a');
        gate.setFailure(Refusal{Reason::StoreFailing});
        changeAndHold('b');
        gate.setFailure(Refusal{Reason::StoreFailing});
        gate.setFailure(std::nullopt);
        gate.noteSaved(gate.latest());
        CHECK(log == "!!ab");
    }
}

}  // namespace

}  // namespace warren::test
