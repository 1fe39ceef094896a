#include "server/net/ssh/openssl_hooks.hpp"

// The other way to do this is to write a whole provider.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <libssh/libssh.h>
#include <openssl/rand.h>
#include <openssl/rsa.h>
#include <sodium.h>

#include <cstdint>
#include <stdexcept>

namespace warren::net {
namespace {

std::size_t& drawsLeft() {
    thread_local std::size_t left = SIZE_MAX;
    return left;
}

int draw(unsigned char* bytes, int size) {
    if (drawsLeft() == 0) {
        return 0;
    }
    --drawsLeft();
    randombytes_buf(bytes, static_cast<std::size_t>(size));
    return 1;
}

int openSignature(int size, const unsigned char* signature, unsigned char* digest, RSA* key, int padding) {
    constexpr int kLongestExponent = 33;  // In bits. Real keys have 17 at most.
    if (BN_num_bits(RSA_get0_e(key)) > kLongestExponent) {
        return -1;
    }
    return RSA_meth_get_pub_dec(RSA_PKCS1_OpenSSL())(size, signature, digest, key, padding);
}

}  // namespace

void installOpenSslHooks() {
    static constexpr RAND_METHOD kMethod{nullptr, draw, nullptr, nullptr, draw, [] { return 1; }};
    static const RSA_METHOD* const kRsa = [] {
        RSA_METHOD* method = RSA_meth_dup(RSA_PKCS1_OpenSSL());
        RSA_meth_set_pub_dec(method, openSignature);
        return method;
    }();
    RSA_set_default_method(kRsa);
    const bool isInstalled = sodium_init() >= 0 && RAND_set_rand_method(&kMethod) == 1;
    const PacketLimit none{0};
    if (unsigned char byte = 0; !isInstalled || ssh_get_random(&byte, 1, 0) != 0) {
        throw std::runtime_error{"SSH needs a libssh that was built with OpenSSL"};
    }
}

PacketLimit::PacketLimit(std::size_t packets) {
    drawsLeft() = packets;
}

PacketLimit::~PacketLimit() {
    drawsLeft() = SIZE_MAX;
}

}  // namespace warren::net
