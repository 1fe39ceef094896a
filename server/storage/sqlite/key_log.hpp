#pragma once

#include <array>
#include <string>
#include <string_view>

#include "server/storage/sqlite/disk.hpp"

namespace warren::storage::sqlite {

/// The journal's next row, in a small file beside the database. Saving some keys here is one write of a few
/// bytes, where SQLite would take its locks and write a whole page.
///
/// Each record is sealed with its place and with the number of the row that it is for. So a torn one ends
/// the log, and once that row is in the database the file is void, and can be written over. Two files take
/// turns, so that keys go on being logged while the last row is written to the database.
class KeyLog {
public:
    /// The bytes of each file.
    using Contents = std::array<std::string, 2>;

    /// Minutes of the busiest play, in case transactions fail for that long.
    static constexpr std::size_t kCapacity = std::size_t{64} << 20U;

    /// Starts it afresh, so the disk must have all that it held. Throws `std::system_error`.
    KeyLog(const std::string& folder, long long row);

    /// False if it is full, or the write failed.
    [[nodiscard]] bool append(std::string_view entries);
    /// Marks this row as whole. The next row's entries count only after that mark, so that none is ever read
    /// without those before it.
    [[nodiscard]] bool endRow() { return append(""); }
    /// The row before this one must be on the disk, since its file is used again.
    void startNextRow();
    /// The row before this one is on the disk, so its file can give back any unusual size. Another thread may
    /// append meanwhile.
    void shrinkSpareFile() const;

    /// The disk has all that it held, and nothing more will come.
    static void remove(const std::string& folder);
    [[nodiscard]] static std::uintmax_t sizeIn(const std::string& folder);
    /// A missing file is empty. Throws `std::runtime_error`.
    [[nodiscard]] static Contents read(const std::string& folder);
    /// What the files hold for that row and the one after it.
    [[nodiscard]] static std::string entriesIn(const Contents& contents, long long row);

private:
    /// The one in use comes first.
    std::array<PrivateFile, 2> files_;
    long long row_;
    std::size_t size_ = 0;
    std::string record_;
};

}  // namespace warren::storage::sqlite
