#include "server/runtime/job_queue.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

Worker::Job jobFor(const std::string& owner) {
    return {{}, nullptr, nullptr, {owner}};
}

TEST_CASE("a fair lane") {
    JobQueue queue{true};
    for (int i = 0; i < 400; ++i) {
        queue.push(jobFor("greedy"));
    }

    SECTION("runs one job of an owner at a time, so a newcomer's starts at once") {
        const Worker::Job first = queue.start();
        CHECK(queue.startable() == 0);
        queue.push(jobFor("stranger"));
        CHECK(queue.start().owner.name == "stranger");
    }
    SECTION("shares time, not turns") {
        for (int i = 0; i < 400; ++i) {
            queue.push(jobFor("modest"));
        }
        int greedy = 0;
        for (int i = 0; i < 220; ++i) {
            const Worker::Job job = queue.start();
            greedy += job.owner.name == "greedy" ? 1 : 0;
            queue.noteDone(job, job.owner.name == "greedy" ? 100ms : 10ms);
        }
        CHECK(greedy == 20);
    }
    SECTION("does not starve an owner behind others who come with one job at a time") {
        int greedy = 0;
        for (int i = 0; i < 3; ++i) {
            queue.push(jobFor("visitor" + std::to_string(i)));
        }
        for (int i = 0; i < 100; ++i) {
            const Worker::Job job = queue.start();
            queue.noteDone(job, 100ms);
            job.owner.name == "greedy" ? void(++greedy) : queue.push(jobFor(job.owner.name));
        }
        CHECK(greedy >= 15);
    }
    SECTION("does not hoard cancelled jobs") {
        const auto held = std::make_shared<int>();
        for (int i = 0; i < 1000; ++i) {
            Task task;
            queue.push({task.begin(), [held] {}, nullptr, {"fickle"}});
        }
        CHECK(held.use_count() < 5);
    }
}

}  // namespace
}  // namespace warren::test
