#include <poll.h>
#include <sys/resource.h>

#include <algorithm>
#include <future>

#include "server/runtime/thread_worker.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using Lane = Worker::Lane;

void deliverUntilDone(ThreadWorker& worker, const Task& task) {
    while (task.isRunning()) {
        pollfd results{worker.descriptor(), POLLIN, 0};
        REQUIRE(poll(&results, 1, 60'000) == 1);
        worker.deliver();
    }
}

TEST_CASE("the worker") {
    std::string fault;
    ThreadWorker worker{[&](const std::string& what) { fault = what; }};
    Task task;

    SECTION("works on another thread, and finishes on this one") {
        std::pair<std::thread::id, std::thread::id> threads;
        task.start(
            worker, Lane::Advice, [](const std::stop_token&) { return std::this_thread::get_id(); },
            [&](std::thread::id working) { threads = {working, std::this_thread::get_id()}; });
        deliverUntilDone(worker, task);
        CHECK(threads.first != std::this_thread::get_id());
        CHECK(threads.second == std::this_thread::get_id());
    }
    SECTION("searches at a lower priority than this thread's, and saves at the same") {
        const auto nicenessIn = [&](Lane lane) {
            int found = 0;
            task.start(
                worker, lane, [](const std::stop_token&) { return getpriority(PRIO_PROCESS, 0); },
                [&](int niceness) { found = niceness; });
            deliverUntilDone(worker, task);
            return found;
        };
        const int own = getpriority(PRIO_PROCESS, 0);
        CHECK(nicenessIn(Lane::Advice) == std::min(own + 10, 19));
        CHECK(nicenessIn(Lane::Writes) == own);
    }
    SECTION("does not charge a search for the time in which it has no processor") {
        static constexpr std::chrono::milliseconds kTimeWithoutCore{200};
        const auto work = [](const std::stop_token&) {
            std::this_thread::sleep_for(kTimeWithoutCore);
            return 0;
        };
        Duration charged = Duration::max();
        task.start(worker, Lane::Advice, work, [](int) {}, {"asker", [&](Duration took) { charged = took; }});
        deliverUntilDone(worker, task);
        CHECK(charged < kTimeWithoutCore);
    }
    SECTION("charges the owner of a job that was cancelled while it ran, and meanwhile serves another") {
        std::promise<void> started;
        std::promise<void> released;
        Duration charged{};
        Task slow;
        const auto work = [&](const std::stop_token&) {
            started.set_value();
            released.get_future().wait();
            return 0;
        };
        slow.start(worker, Lane::Bots, work, [](int) { FAIL("it was cancelled"); },
                   {"greedy", [&](Duration took) { charged = took; }});
        started.get_future().wait();
        task.start(worker, Lane::Bots, [](const std::stop_token&) { return 0; }, [](int) {}, {"stranger"});
        deliverUntilDone(worker, task);
        slow.cancel();
        released.set_value();
        worker.awaitIdle(Lane::Bots);
        task.start(worker, Lane::Bots, [](const std::stop_token&) { return 0; }, [](int) {});
        deliverUntilDone(worker, task);
        CHECK(charged > Duration{});
    }
    SECTION("stops a cancelled job, never finishes it, and meanwhile keeps the other lane going") {
        std::vector<int> finished;
        const auto finish = [&](int result) { finished.push_back(result); };
        Task endless;
        endless.start(
            worker, Lane::Advice,
            [](const std::stop_token& stop) {
                std::promise<void> stopped;
                const std::stop_callback onStop{stop, [&] { stopped.set_value(); }};
                stopped.get_future().wait();
                return 1;
            },
            finish);
        task.start(worker, Lane::Bots, [](const std::stop_token&) { return 2; }, finish);
        deliverUntilDone(worker, task);
        endless.cancel();
        task.start(worker, Lane::Advice, [](const std::stop_token&) { return 3; }, finish);
        deliverUntilDone(worker, task);
        CHECK(finished == std::vector{2, 3});
    }
    SECTION("reports a job that throws, and still finishes it") {
        int result = -1;
        task.start(
            worker, Lane::Advice, [](const std::stop_token&) -> int { throw std::runtime_error{"oops"}; },
            [&](int value) { result = value; });
        deliverUntilDone(worker, task);
        CHECK(fault == "oops");
        CHECK(result == 0);
    }
}

}  // namespace
}  // namespace warren::test
