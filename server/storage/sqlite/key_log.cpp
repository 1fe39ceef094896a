#include "server/storage/sqlite/key_log.hpp"

#include <sodium.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "common/wire.hpp"
#include "server/game/file/file_source.hpp"
#include "server/storage/sqlite/data_folder.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr std::array kLogNames{"warren.keys", "warren.keys2"};

std::string logIn(const std::string& folder, std::size_t which) {
    return std::filesystem::path{folder} / kLogNames.at(which);
}

std::unique_ptr<std::FILE, int (*)(std::FILE*)> openEmpty(const std::string& path) {
    createPrivateFile(path);
    std::FILE* file = std::fopen(path.c_str(), "we");
    if (file == nullptr) {
        throw std::system_error{errno, std::generic_category(), path};
    }
    return {file, std::fclose};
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

KeyLog::KeyLog(std::string folder, long long row)
    : folder_{std::move(folder)},
      files_{openEmpty(logIn(folder_, 0)), openEmpty(logIn(folder_, 1))},
      row_{row} {}

bool KeyLog::append(std::string_view entries) {
    record_.clear();
    WireWriter wire{record_};
    wire.text(entries);
    wire.text(sealOf(entries, row_, size_));
    if (size_ + record_.size() > kCapacity ||
        pwrite(fileno(files_.front().get()), record_.data(), record_.size(), static_cast<off_t>(size_)) !=
            std::ssize(record_)) {
        return false;
    }
    size_ += record_.size();
    return true;
}

void KeyLog::startNextRow() {
    files_.front().swap(files_.back());
    ++row_;
    size_ = 0;
}

void KeyLog::remove() const {
    for (std::size_t which = 0; which < files_.size(); ++which) {
        unlink(logIn(folder_, which).c_str());
    }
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
