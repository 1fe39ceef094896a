#include "server/storage/sqlite/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <vector>

#include "server/storage/sqlite/disk.hpp"

// NOLINTBEGIN(cppcoreguidelines-pro-type-vararg): POSIX's forms.
namespace warren::storage::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnerOnly = 0600;

[[noreturn]] void failAt(const std::string& path) {
    throw std::system_error{errno, std::generic_category(), "cannot use " + path};
}

int openPrivate(const std::string& path) {
    std::error_code error;
    std::vector<fs::path> parentsOfNew;
    for (fs::path each = fs::absolute(path, error); each.has_relative_path() && !fs::exists(each, error);) {
        each = each.parent_path();
        parentsOfNew.push_back(each);
    }
    fs::create_directories(path, error);
    // A folder that holds other things is not ours to close, and the files are private in any case.
    const auto isOurs = [](const fs::directory_entry& entry) {
        return entry.path().filename().string().starts_with("warren.");
    };
    if (!error && std::ranges::all_of(fs::directory_iterator{path, error}, isOurs)) {
        std::error_code notTheOwner;
        fs::permissions(path, fs::perms::owner_all, notTheOwner);
    }
    if (error) {
        throw std::system_error{error, "cannot use " + path};
    }
    // Or a power cut could take the new folder away, with all that was saved in it.
    for (const fs::path& parent : parentsOfNew) {
        syncPath(parent);
    }
    const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        failAt(path);
    }
    return folder;
}

}  // namespace

std::string databaseIn(const std::string& folder) {
    return fs::absolute(folder) / "warren.db";
}

DataFolder::DataFolder(const std::string& path, Tenancy tenancy) : folder_{openPrivate(path)} {
    if (flock(folder_, (tenancy == Tenancy::Sole ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
        close(folder_);
        throw FolderInUse{"another Warren is using " + path};
    }
    names_ = tenancy == Tenancy::Shared
                 ? openat(folder_, "warren.locks", O_RDWR | O_CREAT | O_CLOEXEC, kOwnerOnly)
                 : -1;
    if (tenancy == Tenancy::Shared && names_ < 0) {
        close(folder_);
        failAt(path);
    }
}

DataFolder::~DataFolder() {
    if (names_ >= 0) {
        close(names_);
    }
    close(folder_);
}

std::shared_ptr<const std::string> DataFolder::claim(const std::string& name) {
    if (const auto held = claims_.find(name); held != claims_.end()) {
        return held->second.lock();
    }
    if (!lockName(name, true)) {
        return nullptr;
    }
    const auto release = [weak = weak_from_this()](const std::string* released) {
        if (const std::shared_ptr<DataFolder> folder = weak.lock()) {
            folder->claims_.erase(*released);
            std::ignore = folder->lockName(*released, false);
        }
        delete released;
    };
    std::shared_ptr<const std::string> claimed{new std::string{name}, release};
    claims_[*claimed] = claimed;
    return claimed;
}

bool DataFolder::isAlone() const {
    const bool isAlone = flock(folder_, LOCK_EX | LOCK_NB) == 0;
    flock(folder_, LOCK_SH);  // Even a failed try gives the shared lock up.
    return isAlone;
}

// Each name stands for one byte of an empty file.
bool DataFolder::lockName(const std::string& name, bool wanted) const {
    struct flock byte{};
    byte.l_type = wanted ? F_WRLCK : F_UNLCK;
    byte.l_len = 1;
    for (const char character : name.substr(0, sizeof(off_t) - 1)) {
        byte.l_start = (byte.l_start * 256) + static_cast<unsigned char>(character);
    }
    return names_ < 0 || fcntl(names_, F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

}  // namespace warren::storage::sqlite
// NOLINTEND(cppcoreguidelines-pro-type-vararg)
