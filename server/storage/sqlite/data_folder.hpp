#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

namespace warren::storage::sqlite {

/// A server has its folder to itself. Local games share one.
enum class Tenancy : std::uint8_t { Sole, Shared };

struct StoreOptions {
    std::string folder;
    Tenancy tenancy = Tenancy::Sole;
    /// Each key waits for the disk, so that even a power cut loses nothing.
    bool syncsEachCommit = false;
    /// The size that the folder is pruned to; 0 for no limit.
    std::uint64_t mostMegabytes = 0;
    /// Hears what the host should know about that limit, or about lost keys, on the game thread.
    std::function<void(const std::string&)> warn = [](const std::string& /*text*/) {};
    /// Hears how far an upgrade of the format has come, while the store is being opened.
    std::function<void(const std::string&)> inform = [](const std::string& /*text*/) {};
};

class FolderInUse : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[nodiscard]] std::string databaseIn(const std::string& folder);

/// A folder that is private to its owner, and locked for as long as this lives.
class DataFolder : public std::enable_shared_from_this<DataFolder> {
public:
    /// Makes it if need be. Throws `FolderInUse`, or another `std::runtime_error`.
    DataFolder(const std::string& path, Tenancy tenancy);
    DataFolder(const DataFolder&) = delete;
    DataFolder(DataFolder&&) = delete;
    DataFolder& operator=(const DataFolder&) = delete;
    DataFolder& operator=(DataFolder&&) = delete;
    ~DataFolder();

    /// A lock on a name, among the processes that share the folder. It lasts until its last copy is gone, or
    /// the process is. Null if another process has it.
    [[nodiscard]] std::shared_ptr<const std::string> claim(const std::string& name);

    /// For a shared folder: whether no other process has it open just now.
    [[nodiscard]] bool isAlone() const;

private:
    [[nodiscard]] bool lockName(const std::string& name, bool wanted) const;

    std::map<std::string_view, std::weak_ptr<const std::string>> claims_;
    int folder_;
    int names_ = -1;
};

}  // namespace warren::storage::sqlite
