#pragma once

#include <climits>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "server/game/random.hpp"
#include "server/storage/sqlite/disk.hpp"

namespace warren::test {

/// Knows how much of one folder's real files a disk would be sure to have. It sees SQLite's writes through a
/// VFS of its own, and the store's through `DiskObserver`. While it lives, nothing waits for the real disk.
class SimulatedDisk final : public storage::sqlite::DiskObserver {
public:
    /// Each file's bytes, by its name.
    using Image = std::map<std::string, std::string>;

    explicit SimulatedDisk(std::string folder);
    SimulatedDisk(const SimulatedDisk&) = delete;
    SimulatedDisk(SimulatedDisk&&) = delete;
    SimulatedDisk& operator=(const SimulatedDisk&) = delete;
    SimulatedDisk& operator=(SimulatedDisk&&) = delete;
    ~SimulatedDisk() override;

    /// As the `sync` command does.
    void syncAll();
    /// What a power cut might leave: all that was synced, and a random part of the rest.
    [[nodiscard]] Image afterPowerCut(game::Random& random) const;
    /// What the files hold now, which is what the death of a process leaves.
    [[nodiscard]] Image afterKill() const;
    /// Makes a folder hold just those files.
    static void restore(const Image& image, const std::string& folder);

    void changed(const std::string& path) override;
    void renamed(const std::string& from, const std::string& to) override;
    void sync(const std::string& path) override;

    /// Called after each write, sync, truncation, renaming and removal in the folder.
    std::function<void()> afterEach = [] {};
    /// Makes a commit as unsafe as it is with `synchronous = NORMAL`.
    bool ignoresSyncOfWriteAheadLog = false;
    /// No write-ahead log, in any folder, can grow past this many bytes, as on a nearly full disk.
    long long roomForWriteAheadLog = LLONG_MAX;

private:
    struct File {
        std::string synced;
        std::string current;
    };
    using Names = std::map<std::string, std::shared_ptr<File>>;

    /// Empty for a path elsewhere.
    [[nodiscard]] std::string nameOf(const std::string& path) const;

    std::string folder_;
    Names names_;
    Names syncedNames_;
};

}  // namespace warren::test
