#include "server/store/key_log.hpp"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "common/wire.hpp"
#include "server/game/file/file_source.hpp"

namespace warren::store {
namespace {

std::string logIn(const std::string& folder) {
    return std::filesystem::path{folder} / "warren.keys";
}

// SipHash, keyed with the two numbers, lowest byte first.
std::string sealOf(std::string_view entries, long long row, std::size_t offset) {
    std::array<unsigned char, crypto_shorthash_KEYBYTES> key{};
    for (std::size_t i = 0; i < key.size() / 2; ++i) {
        key.at(i) = static_cast<unsigned char>(static_cast<std::uint64_t>(row) >> (8 * i));
        key.at(8 + i) = static_cast<unsigned char>(std::uint64_t{offset} >> (8 * i));
    }
    std::array<unsigned char, crypto_shorthash_BYTES> seal{};
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libsodium takes unsigned bytes.
    crypto_shorthash(seal.data(), reinterpret_cast<const unsigned char*>(entries.data()), entries.size(),
                     key.data());
    return {seal.begin(), seal.end()};
}

}  // namespace

KeyLog::KeyLog(const std::string& folder, long long row)
    : path_{logIn(folder)},
      // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): POSIX's form.
      file_{open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR)},
      row_{row} {
    if (file_ < 0) {
        throw std::system_error{errno, std::generic_category(), path_};
    }
}

KeyLog::~KeyLog() {
    close(file_);
}

bool KeyLog::append(std::string_view entries) {
    if (size_ + entries.size() > kCapacity) {
        return false;
    }
    record_.clear();
    WireWriter wire{record_};
    wire.text(entries);
    wire.text(sealOf(entries, row_, size_));
    if (pwrite(file_, record_.data(), record_.size(), static_cast<off_t>(size_)) != std::ssize(record_)) {
        return false;
    }
    size_ += record_.size();
    return true;
}

void KeyLog::moveOnTo(long long row) {
    row_ = row;
    size_ = 0;
}

void KeyLog::remove() const {
    unlink(path_.c_str());
}

std::string KeyLog::read(const std::string& folder) {
    try {
        return std::filesystem::exists(logIn(folder)) ? game::readFile(logIn(folder), 2 * kCapacity) : "";
    } catch (const game::FileError& error) {
        throw std::runtime_error{logIn(folder) + ": " + error.what()};
    }
}

std::string KeyLog::entriesIn(std::string_view bytes, long long row) {
    std::string all;
    try {
        for (std::string_view rest = bytes; !rest.empty();) {
            WireReader wire{rest};
            const std::string_view entries = wire.text();
            if (wire.text() != sealOf(entries, row, bytes.size() - rest.size())) {
                break;
            }
            all += entries;
            rest = wire.rest();
        }
    } catch (const ProtocolError&) {
        return all;  // What is left of an earlier row's records.
    }
    return all;
}

}  // namespace warren::store
