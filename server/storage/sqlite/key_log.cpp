#include "server/storage/sqlite/key_log.hpp"

#include <sodium.h>

#include <filesystem>

#include "common/wire.hpp"
#include "server/game/file/file_source.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr std::array kLogNames{"warren.keys", "warren.keys2"};

std::string logIn(const std::string& folder, std::size_t which) {
    return std::filesystem::path{folder} / kLogNames.at(which);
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

/// Appends what one file holds for that row. True if it ends with the mark of a whole row.
bool readRow(std::string_view bytes, long long row, std::string& all) {
    try {
        for (std::string_view rest = bytes; !rest.empty();) {
            WireReader wire{rest};
            const std::string_view entries = wire.text();
            if (wire.text() != sealOf(entries, row, bytes.size() - rest.size())) {
                break;
            }
            if (entries.empty()) {
                return true;
            }
            all += entries;
            rest = wire.rest();
        }
    } catch (const ProtocolError&) {
        return false;  // What is left of an earlier row's records.
    }
    return false;
}

}  // namespace

KeyLog::KeyLog(const std::string& folder, long long row)
    : files_{PrivateFile{logIn(folder, 0)}, PrivateFile{logIn(folder, 1)}}, row_{row} {}

bool KeyLog::append(std::string_view entries) {
    record_.clear();
    WireWriter wire{record_};
    wire.text(entries);
    wire.text(sealOf(entries, row_, size_));
    if (size_ + record_.size() > kCapacity || !files_.front().writeAt(size_, record_)) {
        return false;
    }
    size_ += record_.size();
    return true;
}

void KeyLog::startNextRow() {
    std::swap(files_.front(), files_.back());
    ++row_;
    size_ = 0;
}

void KeyLog::shrinkSpareFile() const {
    constexpr std::uintmax_t kLargestKept = std::uintmax_t{256} << 10U;
    if (sizeOfFile(files_.back().path()) > kLargestKept) {
        files_.back().clear();
    }
}

void KeyLog::remove(const std::string& folder) {
    for (std::size_t which = 0; which < kLogNames.size(); ++which) {
        removeFile(logIn(folder, which));
    }
}

std::uintmax_t KeyLog::sizeIn(const std::string& folder) {
    return sizeOfFile(logIn(folder, 0)) + sizeOfFile(logIn(folder, 1));
}

KeyLog::Contents KeyLog::read(const std::string& folder) {
    Contents contents;
    for (std::size_t which = 0; which < contents.size(); ++which) {
        const std::string path = logIn(folder, which);
        try {
            contents.at(which) = std::filesystem::exists(path) ? game::readFile(path, kCapacity) : "";
        } catch (const game::FileError& error) {
            throw std::runtime_error{path + ": " + error.what()};
        }
    }
    return contents;
}

std::string KeyLog::entriesIn(const Contents& contents, long long row) {
    std::string all;
    if (readRow(contents.front(), row, all)) {
        readRow(contents.back(), row + 1, all);
    } else if (readRow(contents.back(), row, all)) {
        readRow(contents.front(), row + 1, all);
    }
    return all;
}

}  // namespace warren::storage::sqlite
