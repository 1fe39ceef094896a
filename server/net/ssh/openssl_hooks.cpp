#include "server/net/ssh/openssl_hooks.hpp"

// The other way to do this is to write a whole provider.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>
#include <openssl/rsa.h>
#include <sodium.h>

namespace warren::net {
namespace {

int draw(unsigned char* bytes, int size) {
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
    static constexpr RAND_METHOD kRandom{nullptr, draw, nullptr, nullptr, draw, [] { return 1; }};
    static const RSA_METHOD* const kRsa = [] {
        RSA_METHOD* method = RSA_meth_dup(RSA_PKCS1_OpenSSL());
        RSA_meth_set_pub_dec(method, openSignature);
        return method;
    }();
    RSA_set_default_method(kRsa);
    if (sodium_init() >= 0) {
        RAND_set_rand_method(&kRandom);
    }
}

}  // namespace warren::net
