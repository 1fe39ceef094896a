#pragma once

#include <array>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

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

    static constexpr std::size_t kCapacity = std::size_t{4} << 20U;

    /// Starts it afresh. Throws `std::system_error`.
    KeyLog(std::string folder, long long row);

    /// False if it is full, or the write failed.
    [[nodiscard]] bool append(std::string_view entries);
    /// Marks this row as whole. The next row's entries count only after that mark, so that none is ever read
    /// without those before it.
    [[nodiscard]] bool endRow() { return append(""); }
    /// The row before this one must be in the database, since its file is used again.
    void startNextRow();
    /// All that it held is in the database, and nothing more will come.
    void remove() const;

    /// A missing file is empty. Throws `std::runtime_error`.
    [[nodiscard]] static Contents read(const std::string& folder);
    /// What the files hold for that row and the one after it.
    [[nodiscard]] static std::string entriesIn(const Contents& contents, long long row);

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    std::string folder_;
    /// The one in use comes first.
    std::array<File, 2> files_;
    long long row_;
    std::size_t size_ = 0;
    std::string record_;
};

}  // namespace warren::storage::sqlite
