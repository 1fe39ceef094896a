#include "server/storage/sqlite/disk.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <tuple>

#include "server/runtime/secrets.hpp"

// NOLINTBEGIN(cppcoreguidelines-pro-type-vararg): POSIX's form of `open`.
namespace warren::storage::sqlite {
namespace {

constexpr std::string_view kDraftMark = ".warren-draft-";

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): there is one disk.
DiskObserver* diskObserver = nullptr;

void tellOfChange(const std::string& path) {
    if (diskObserver != nullptr) {
        diskObserver->changed(path);
    }
}

std::FILE* openEmptied(const std::string& path) {
    constexpr mode_t kReadAndWrite = 0600;
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, kReadAndWrite);
    std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "w");
    if (file == nullptr) {
        throw std::system_error{errno, std::generic_category(), path};
    }
    return file;
}

int renameIfFree(const std::string& from, const std::string& to) {
    const int result = renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE);
    // Some file systems, such as NFS, cannot do that. A link never replaces a file either.
    return result != 0 && (errno == EINVAL || errno == ENOSYS) ? link(from.c_str(), to.c_str()) : result;
}

void removeAllStartingWith(const std::filesystem::path& start) {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry{start.parent_path(), ignored};
         entry != std::filesystem::directory_iterator{}; entry.increment(ignored)) {
        if (entry->path().filename().string().starts_with(start.filename().string())) {
            removeFile(entry->path());
        }
    }
}

}  // namespace

void observeDisk(DiskObserver* observer) {
    diskObserver = observer;
}

PrivateFile::PrivateFile(std::string path) : path_{std::move(path)}, file_{openEmptied(path_), std::fclose} {
    tellOfChange(path_);
}

bool PrivateFile::writeAt(std::size_t offset, std::string_view bytes) const {
    const ssize_t written =
        pwrite(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    tellOfChange(path_);
    return written == std::ssize(bytes);
}

void PrivateFile::clear() const {
    std::ignore = ftruncate(fileno(file_.get()), 0);
    tellOfChange(path_);
}

DraftFile::DraftFile(std::string target)
    : target_{std::move(target)}, path_{target_ + std::string{kDraftMark} + randomCode(8)} {
    std::ignore = PrivateFile{path_};
}

// SQLite may have made files of its own beside it.
DraftFile::~DraftFile() {
    removeAllStartingWith(path_);
}

void DraftFile::removeLeftovers(const std::string& target) {
    removeAllStartingWith(target + std::string{kDraftMark});
}

bool DraftFile::publish() const {
    syncPath(path_);
    if (renameIfFree(path_, target_) != 0) {
        if (errno == EEXIST) {
            return false;
        }
        throw std::system_error{errno, std::generic_category(), target_};
    }
    if (diskObserver != nullptr) {
        diskObserver->renamed(path_, target_);
    }
    syncPath(std::filesystem::path{target_}.parent_path());
    return true;
}

void syncPath(const std::string& path) {
    if (diskObserver != nullptr) {
        diskObserver->sync(path);
        return;
    }
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) {
        close(descriptor);
    }
    // A folder that may not be listed, or whose file system does not sync folders, cannot be helped.
    if (error != 0 && error != EINVAL && error != EACCES && error != EROFS) {
        throw std::system_error{error, std::generic_category(), path};
    }
}

void removeFile(const std::string& path) {
    if (unlink(path.c_str()) == 0) {
        tellOfChange(path);
    }
}

std::uintmax_t sizeOfFile(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    return error ? 0 : size;
}

}  // namespace warren::storage::sqlite
// NOLINTEND(cppcoreguidelines-pro-type-vararg)
