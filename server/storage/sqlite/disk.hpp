// Each thing that the store does to its files by itself, and not through SQLite.

#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "common/interface.hpp"

namespace warren::storage::sqlite {

/// Hears of each change to a file just after it is made, so that a test can cut the power there.
class DiskObserver : public Interface {
public:
    virtual void changed(const std::string& path) = 0;
    virtual void renamed(const std::string& from, const std::string& to) = 0;
    /// A file or a folder. This takes the place of the real wait for the disk.
    virtual void sync(const std::string& path) = 0;
};

/// Null for none. Only while no other thread uses a store.
void observeDisk(DiskObserver* observer);

/// A file that only its owner can read.
class PrivateFile {
public:
    /// Makes it, or empties it. Throws `std::system_error`.
    explicit PrivateFile(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// False unless all of them were written.
    [[nodiscard]] bool writeAt(std::size_t offset, std::string_view bytes) const;
    void clear() const;

private:
    std::string path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// A file that appears under its name whole, or not at all.
class DraftFile {
public:
    /// Makes an empty file beside `target`. Throws `std::system_error`.
    explicit DraftFile(std::string target);
    DraftFile(const DraftFile&) = delete;
    DraftFile(DraftFile&&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    DraftFile& operator=(DraftFile&&) = delete;
    ~DraftFile();

    /// Removes the drafts of `target` that processes left when they died.
    static void removeLeftovers(const std::string& target);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Puts it on the disk under the target's name. False if a file has that name. Throws
    /// `std::system_error`.
    [[nodiscard]] bool publish() const;

private:
    std::string target_;
    std::string path_;
};

/// Waits until a file's content, or a folder's names, are on the disk. Throws `std::system_error`.
void syncPath(const std::string& path);
/// Does nothing if there is none.
void removeFile(const std::string& path);
/// 0 if there is none.
[[nodiscard]] std::uintmax_t sizeOfFile(const std::string& path);

}  // namespace warren::storage::sqlite
