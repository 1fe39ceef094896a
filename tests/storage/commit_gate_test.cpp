#include "server/storage/commit_gate.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

class NotingWaiter final : public storage::CommitGate::Waiter {
public:
    NotingWaiter(std::string& log, char name) : log_{&log}, name_{name} {}
    void saved() override { *log_ += name_; }
    void delayed(const Refusal& /*cause*/) override { *log_ += '!'; }
    void refused(const Refusal& /*cause*/) override { *log_ += '-'; }
    [[nodiscard]] bool isWaiting() const override { return name_ != 'x'; }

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
        gate.hold(std::make_shared<NotingWaiter>(log, name), gate.takeTicket());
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
        gate.commit();
        gate.setFailure(Refusal{Reason::StoreFailing});
        changeAndHold('b');
        gate.commit();
        gate.setFailure(Refusal{Reason::StoreFailing});
        gate.setFailure(std::nullopt);
        gate.noteSaved(gate.latest());
        CHECK(log == "!!ab");
    }
    SECTION("lets a logged key pass a failing change, and tells it nothing") {
        changeAndHold('a');
        gate.commit();
        gate.setFailure(Refusal{Reason::StoreFailing});
        gate.noteKey();
        gate.hold(std::make_shared<NotingWaiter>(log, 'k'), gate.takeTicket());
        gate.noteLogged();
        gate.commit();
        CHECK((log == "!k" && gate.isOpen(0) && !gate.isOpen()));
    }
    SECTION("refuses only the waiters of a refused change, even those who come later") {
        const auto lost = changeAndHold('a');
        gate.noteRefused(lost);
        gate.noteSaved(changeAndHold('b'));
        gate.hold(std::make_shared<NotingWaiter>(log, 'c'), lost);
        gate.commit();
        CHECK(log == "-b-");
    }
    SECTION("does not keep an early ticket behind a later one") {
        const auto early = changeAndHold('a');
        changeAndHold('b');
        gate.hold(std::make_shared<NotingWaiter>(log, 'c'), early);
        gate.noteSaved(early);
        CHECK(log == "ac");
    }
    SECTION("lets go of those who have gone, while saving fails") {
        const auto gone = std::make_shared<NotingWaiter>(log, 'x');
        gate.hold(gone, gate.noteChange());
        gate.setFailure(Refusal{Reason::StoreFailing});
        CHECK(gone.use_count() == 1);
    }
    SECTION("serves a crowd a few dozen at a time, and asks for each further commit") {
        for (int i = 0; i < 1000; ++i) {
            changeAndHold('a');
        }
        gate.commit();
        bool isAsked = false;
        gate.setListener({[&] { isAsked = true; }});
        GENERATE(false, true) ? gate.noteSaved(gate.latest())
                              : gate.setFailure(Refusal{Reason::StoreFailing});
        for (std::size_t before = 0; std::exchange(isAsked, false); gate.commit()) {
            REQUIRE(log.size() - std::exchange(before, log.size()) <= 64);
        }
        CHECK(log.size() == 1000);
    }
}

}  // namespace

}  // namespace warren::test
