#include "client/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "client/programs/descriptor.hpp"

namespace warren::client {

void writeFile(const std::string& path, std::string_view text, IfExists ifExists) {
    std::FILE* file = std::fopen(path.c_str(), ifExists == IfExists::Fail ? "wxe" : "we");
    if (file == nullptr) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + path};
    }
    int reason = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : errno;
    if (std::fclose(file) != 0 && reason == 0) {
        reason = errno;
    }
    if (reason != 0) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        throw std::system_error{reason, std::generic_category(), "cannot write " + path};
    }
}

StagedFile::StagedFile(const std::string& path, std::string_view text, Sync sync, unsigned mode)
    : path_{std::filesystem::weakly_canonical(path)}, temporary_{fmt::format("{}.{}.new", path_, getpid())} {
    struct stat old{};
    const bool isThere = stat(path_.c_str(), &old) == 0;
    constexpr int kFlags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): the system's interface.
    const Descriptor file{open(temporary_.c_str(), kFlags, mode)};
    bool isWritten =
        file.isOpen() &&
        (!isThere || (access(path_.c_str(), W_OK) == 0 && fchmod(file.get(), old.st_mode & mode) == 0));
    while (isWritten && !text.empty()) {
        const ssize_t count = write(file.get(), text.data(), text.size());
        isWritten = count > 0;
        text.remove_prefix(isWritten ? static_cast<std::size_t>(count) : 0);
    }
    if (!isWritten || (sync == Sync::Yes && fsync(file.get()) != 0)) {
        const int reason = errno;
        unlink(temporary_.c_str());
        throw std::system_error{reason, std::generic_category(), "cannot write " + path};
    }
}

StagedFile::~StagedFile() {
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
    }
}

void StagedFile::commit() {
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + path_};
    }
    temporary_.clear();
}

void makeFolder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        throw std::system_error{error, "cannot make the folder " + path};
    }
}

}  // namespace warren::client
