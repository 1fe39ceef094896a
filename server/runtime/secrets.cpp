#include "server/runtime/secrets.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

namespace warren {
namespace {

void startSodium() {
    if (sodium_init() < 0) {
        throw std::runtime_error{"cannot start libsodium"};
    }
}

}  // namespace

std::string randomCode(std::size_t length) {
    constexpr std::string_view kAlphabet = "ACEFHJKMNPRTUWXY3479";
    startSodium();
    std::string code(length, ' ');
    for (char& character : code) {
        character = kAlphabet[randombytes_uniform(kAlphabet.size())];
    }
    return code;
}

std::uint64_t randomId() {
    startSodium();
    std::uint64_t id = 0;
    randombytes_buf(&id, sizeof id);
    return (id >> 1U) | 1U;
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

}  // namespace warren
