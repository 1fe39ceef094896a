// Codes, a server's daily puzzle and the ladder's puzzles come from libsodium's random source. Each test gets
// a seeded one, so that it does the same in every run and in any order. WARREN_SEED=N tries another seed.

#include <sodium.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <span>

#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

struct SecretSource {
    std::mutex mutex;
    game::Random random{0};
};

SecretSource& secretSource() {
    static SecretSource source;
    return source;
}

void fillSecret(void* bytes, std::size_t size) {
    SecretSource& source = secretSource();
    const std::scoped_lock lock{source.mutex};
    std::ranges::generate(std::span{static_cast<unsigned char*>(bytes), size},
                          [&source] { return static_cast<unsigned char>(source.random.between(0, 255)); });
}

std::uint32_t secretWord() {
    std::uint32_t word = 0;
    fillSecret(&word, sizeof word);
    return word;
}

class SeededSecrets final : public CatchListener {
public:
    using CatchListener::CatchListener;

    void testRunStarting(const Catch::TestRunInfo& run) override {
        CatchListener::testRunStarting(run);
        static randombytes_implementation seeded{
            [] { return "seeded"; }, secretWord, nullptr, nullptr, fillSecret, nullptr};
        randombytes_set_implementation(&seeded);
        // Starting draws a few bytes, which would otherwise be the first test's.
        if (sodium_init() < 0) {
            throw std::runtime_error{"cannot start libsodium"};
        }
    }

    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        CatchListener::testCaseStarting(test);
        const char* seed = std::getenv("WARREN_SEED");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
        secretSource().random = game::Random{seed == nullptr ? 0 : std::stoull(seed)};
    }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization,cppcoreguidelines-avoid-non-const-global-variables)
CATCH_REGISTER_LISTENER(SeededSecrets)

}  // namespace
}  // namespace warren::test
