#include "server/runtime/secrets.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

#include "common/text.hpp"

namespace warren {
namespace {

constexpr std::string_view kAlphabet = "ACEFHJKMNPRTUWXY3479";

void startSodium() {
    if (sodium_init() < 0) {
        throw std::runtime_error{"cannot start libsodium"};
    }
}

using Digest = std::array<unsigned char, crypto_generichash_BYTES>;

Digest digestOf(std::string_view bytes) {
    startSodium();
    Digest digest{};
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libsodium takes unsigned bytes.
    crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                       bytes.size(), nullptr, 0);
    return digest;
}

}  // namespace

std::string randomCode(std::size_t length) {
    startSodium();
    std::string code(length, ' ');
    for (char& character : code) {
        character = kAlphabet[randombytes_uniform(kAlphabet.size())];
    }
    return code;
}

bool isCode(std::string_view text, std::size_t length) {
    return text.size() == length && text.find_first_not_of(kAlphabet) == std::string_view::npos;
}

std::string codeIn(std::string_view typed) {
    const std::string_view bare = typed.substr(0, typed.find_last_not_of(" .,!)") + 1);
    return uppered(bare.substr(bare.find_last_of(" =") + 1));
}

std::uint64_t randomId() {
    startSodium();
    std::uint64_t id = 0;
    randombytes_buf(&id, sizeof id);
    return (id >> 1U) | 1U;
}

std::string codeFrom(std::string_view secret, std::size_t length) {
    const Digest digest = digestOf(secret);
    std::string code;
    while (code.size() < length) {
        code += kAlphabet[digest.at(code.size()) % kAlphabet.size()];
    }
    return code;
}

std::uint64_t seedFrom(std::string_view text) {
    return std::stoull(hashOf(text).substr(0, 16), nullptr, 16);
}

std::string hashOf(std::string_view bytes) {
    const Digest digest = digestOf(bytes);
    std::array<char, (2 * crypto_generichash_BYTES) + 1> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

}  // namespace warren
