#include "server/session/saving/secrets.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

namespace warren::session {
namespace {

void startSodium() {
    if (sodium_init() < 0) {
        throw std::runtime_error{"cannot start libsodium"};
    }
}

}  // namespace

std::string randomCode(std::size_t length) {
    constexpr std::string_view kAlphabet = "ACEFHJKMNPRTUWXY3479";
    // Bytes from here up would make the first letters likelier than the rest.
    constexpr std::size_t kEvenBytes = 256 - (256 % kAlphabet.size());
    startSodium();
    std::string code;
    while (code.size() < length) {
        std::array<unsigned char, 32> bytes{};
        randombytes_buf(bytes.data(), bytes.size());
        for (const unsigned char byte : bytes) {
            if (byte < kEvenBytes && code.size() < length) {
                code += kAlphabet[byte % kAlphabet.size()];
            }
        }
    }
    return code;
}

std::string hashOf(std::string_view bytes) {
    startSodium();
    std::array<unsigned char, crypto_generichash_BYTES> hash{};
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libsodium takes unsigned bytes.
    crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                       bytes.size(), nullptr, 0);
    std::array<char, (2 * crypto_generichash_BYTES) + 1> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), hash.data(), hash.size());
}

}  // namespace warren::session
