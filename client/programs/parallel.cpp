#include "client/programs/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace warren::client {
namespace {

// Those that this process may use, which can be fewer than the machine has.
unsigned usableCores() {
    cpu_set_t cores{};
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? static_cast<unsigned>(CPU_COUNT(&cores))
               : std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

void inParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t)>& done) {
    std::mutex mutex;
    std::size_t begun = 0;
    std::size_t reported = 0;
    std::vector<bool> isDone(count);
    std::exception_ptr failure;

    const auto takeWork = [&] {
        std::unique_lock lock{mutex};
        try {
            while (begun < count && !failure) {
                const std::size_t number = begun++;
                lock.unlock();
                work(number);
                lock.lock();
                isDone[number] = true;
                while (reported < count && isDone[reported] && !failure) {
                    done(reported++);
                }
            }
        } catch (...) {
            if (!lock.owns_lock()) {
                lock.lock();
            }
            failure = failure ? failure : std::current_exception();
        }
    };
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min<std::size_t>(count, jobs > 0 ? jobs : usableCores())) {
            others.emplace_back(takeWork);
        }
        takeWork();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace warren::client
