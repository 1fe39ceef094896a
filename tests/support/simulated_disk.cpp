#include "tests/support/simulated_disk.hpp"

#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace warren::test {
namespace {

/// SQLite's own VFS, but for the functions that change a file.
struct WatchingVfs {
    static WatchingVfs& instance() {
        static WatchingVfs vfs;
        return vfs;
    }

    struct OpenFile {
        std::string path;
        const sqlite3_io_methods* real = nullptr;
        sqlite3_io_methods methods{};
    };

    static int open(sqlite3_vfs* /*vfs*/, const char* path, sqlite3_file* file, int flags, int* outFlags) {
        WatchingVfs& self = instance();
        const int result = self.real->xOpen(self.real, path, file, flags, outFlags);
        if (result == SQLITE_OK && path != nullptr) {
            OpenFile& opened = self.files[file] = {path, file->pMethods, *file->pMethods};
            opened.methods.xWrite = write;
            opened.methods.xTruncate = truncate;
            opened.methods.xSync = sync;
            file->pMethods = &opened.methods;
            self.disk->changed(path);
        }
        return result;
    }

    static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
        const OpenFile& opened = instance().files.at(file);
        if (opened.path.ends_with("-wal") && offset + count > instance().disk->roomForWriteAheadLog) {
            return SQLITE_FULL;
        }
        const int result = opened.real->xWrite(file, bytes, count, offset);
        instance().disk->changed(opened.path);
        return result;
    }

    static int truncate(sqlite3_file* file, sqlite3_int64 size) {
        const OpenFile& opened = instance().files.at(file);
        const int result = opened.real->xTruncate(file, size);
        instance().disk->changed(opened.path);
        return result;
    }

    static int sync(sqlite3_file* file, int /*flags*/) {
        instance().disk->sync(instance().files.at(file).path);
        return SQLITE_OK;
    }

    static int remove(sqlite3_vfs* /*vfs*/, const char* path, int /*syncsFolder*/) {
        const int result = instance().real->xDelete(instance().real, path, 0);
        instance().disk->changed(path);
        return result;
    }

    sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
    sqlite3_vfs own = *real;
    SimulatedDisk* disk = nullptr;
    std::map<sqlite3_file*, OpenFile> files;
};

/// `part` of 4 is the chance that each unsynced thing has reached the disk.
std::string mixOfVersions(const std::string& synced, const std::string& current, int part,
                          game::Random& random) {
    constexpr std::size_t kSector = 512;
    std::string bytes = synced;
    bytes.resize(random.between(1, 4) <= part ? current.size() : synced.size());
    for (std::size_t at = 0; at < std::min(bytes.size(), current.size()); at += kSector) {
        if (random.between(1, 4) <= part) {
            const std::size_t count = std::min({kSector, bytes.size() - at, current.size() - at});
            bytes.replace(at, count, current, at, count);
        }
    }
    return bytes;
}

}  // namespace

SimulatedDisk::SimulatedDisk(std::string folder) : folder_{std::move(folder)} {
    WatchingVfs& vfs = WatchingVfs::instance();
    vfs.disk = this;
    vfs.own.zName = "simulated";
    vfs.own.xOpen = WatchingVfs::open;
    vfs.own.xDelete = WatchingVfs::remove;
    sqlite3_vfs_register(&vfs.own, 1);
    storage::sqlite::observeDisk(this);
    for (const auto& entry : std::filesystem::directory_iterator{folder_}) {
        changed(entry.path());
    }
}

SimulatedDisk::~SimulatedDisk() {
    storage::sqlite::observeDisk(nullptr);
    sqlite3_vfs_unregister(&WatchingVfs::instance().own);
    sqlite3_vfs_register(WatchingVfs::instance().real, 1);
}

void SimulatedDisk::syncAll() {
    for (const auto& [name, file] : names_) {
        file->synced = file->current;
    }
    syncedNames_ = names_;
}

SimulatedDisk::Image SimulatedDisk::afterPowerCut(game::Random& random) const {
    Names either = names_;
    either.insert(syncedNames_.begin(), syncedNames_.end());
    Image image;
    for (const auto& entry : either) {
        // Each file has its own luck, since the system writes them out in any order.
        const int part = random.between(0, 4);
        const Names& names = random.between(1, 4) <= part ? names_ : syncedNames_;
        if (const auto found = names.find(entry.first); found != names.end()) {
            image[entry.first] = mixOfVersions(found->second->synced, found->second->current, part, random);
        }
    }
    return image;
}

SimulatedDisk::Image SimulatedDisk::afterKill() const {
    Image image;
    for (const auto& [name, file] : names_) {
        image[name] = file->current;
    }
    return image;
}

void SimulatedDisk::restore(const Image& image, const std::string& folder) {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    for (const auto& [name, bytes] : image) {
        std::ofstream{std::filesystem::path{folder} / name} << bytes;
    }
}

void SimulatedDisk::changed(const std::string& path) {
    const std::string name = nameOf(path);
    if (name.empty()) {
        return;
    }
    if (const std::ifstream stream{path}) {
        std::ostringstream bytes;
        bytes << stream.rdbuf();
        names_.try_emplace(name, std::make_shared<File>()).first->second->current = std::move(bytes).str();
    } else {
        names_.erase(name);
    }
    afterEach();
}

void SimulatedDisk::renamed(const std::string& from, const std::string& to) {
    if (!nameOf(from).empty()) {
        names_[nameOf(to)] = names_.extract(nameOf(from)).mapped();
        afterEach();
    }
}

void SimulatedDisk::sync(const std::string& path) {
    if (path == folder_) {
        syncedNames_ = names_;
    } else if (const std::string name = nameOf(path); name.empty()) {
        return;
    } else if (!ignoresSyncOfWriteAheadLog || !name.ends_with("-wal")) {
        names_.at(name)->synced = names_.at(name)->current;
    }
    afterEach();
}

// The write-ahead log's index is made anew after any crash.
std::string SimulatedDisk::nameOf(const std::string& path) const {
    return path.starts_with(folder_ + '/') && !path.ends_with("-shm") ? path.substr(folder_.size() + 1) : "";
}

}  // namespace warren::test
