#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warren::client {

enum class IfExists : std::uint8_t { Fail, Replace };

/// Throws `std::system_error`, and then leaves no half of a file, which would block the next try.
void writeFile(const std::string& path, std::string_view text, IfExists ifExists);

/// A file's next contents, in a new file beside it. Until `commit` the old one is untouched, and no reader
/// ever sees a half of either. Throws `std::system_error`.
class StagedFile {
public:
    /// Whether to wait for the disk, so that a power cut leaves one or the other.
    enum class Sync : std::uint8_t { No, Yes };

    /// A link is followed. The file gets no permission beyond `mode`, and none that it did not have.
    StagedFile(const std::string& path, std::string_view text, Sync sync = Sync::Yes, unsigned mode = 0666);
    StagedFile(const StagedFile&) = delete;
    StagedFile(StagedFile&&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    StagedFile& operator=(StagedFile&&) = delete;
    ~StagedFile();

    void commit();

private:
    std::string path_;
    /// Empty once it has been renamed.
    std::string temporary_;
};

/// With its parents, unless it is there. Throws `std::system_error`.
void makeFolder(const std::string& path);

}  // namespace warren::client
