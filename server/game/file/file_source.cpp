#include "server/game/file/file_source.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace warren::game {

namespace fs = std::filesystem;

std::string DiskFiles::read(const std::string& path) const {
    return readFile(path, kLargestFile);
}

std::string readFile(const std::string& path, std::size_t largest) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        throw FileError{error.message()};
    }
    // Opening a pipe or a device could wait for ever.
    if (!fs::is_regular_file(status) || path.find('\0') != std::string::npos) {
        throw FileError{fs::is_directory(status) ? "It is a folder" : "It is not a regular file"};
    }
    std::ifstream file{path, std::ios::binary};
    std::string bytes(std::min<std::uintmax_t>(fs::file_size(path, error), largest + 1), '\0');
    if (!file.is_open() || file.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).bad()) {
        throw FileError{std::generic_category().message(errno)};
    }
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

std::string DiskFiles::identity(const std::string& path) const {
    std::error_code error;
    const fs::path resolved = fs::canonical(path, error);
    return error ? path : resolved.string();
}

std::string MemoryFiles::read(const std::string& path) const {
    const auto found = files_.find(identity(path));
    if (found == files_.end()) {
        throw FileError{std::generic_category().message(ENOENT)};
    }
    return found->second;
}

std::string MemoryFiles::identity(const std::string& path) const {
    return fs::path{path}.lexically_normal().string();
}

std::string pathBeside(const std::string& file, const std::string& relative) {
    return (fs::path{file}.parent_path() / relative).string();
}

}  // namespace warren::game
