#include "server/net/ssh/system_random.hpp"

// The other way to do this is to write a whole provider.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>
#include <sodium.h>

namespace warren::net {

void useSystemRandom() {
#ifndef OPENSSL_NO_DEPRECATED_3_0
    static constexpr auto kFill = [](unsigned char* bytes, int size) {
        randombytes_buf(bytes, static_cast<std::size_t>(size));
        return 1;
    };
    static constexpr RAND_METHOD kMethod{nullptr, kFill, nullptr, nullptr, kFill, [] { return 1; }};
    if (sodium_init() >= 0) {
        RAND_set_rand_method(&kMethod);
    }
#endif
}

}  // namespace warren::net
