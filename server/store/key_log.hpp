#pragma once

#include <string>
#include <string_view>

namespace warren::store {

/// The start of the journal's next row, in a small file beside the database. Saving a turn's keys here is
/// one write of a few bytes, where SQLite would take its locks and write a whole page.
///
/// Each record is sealed with its place and with the number of the row that it is for. So a torn one ends
/// the log, and once that row is in the database the whole log is void, and can be written over.
class KeyLog {
public:
    static constexpr std::size_t kCapacity = std::size_t{128} << 10U;

    /// Starts it afresh. Throws `std::system_error`.
    KeyLog(const std::string& folder, long long row);
    KeyLog(const KeyLog&) = delete;
    KeyLog(KeyLog&&) = delete;
    KeyLog& operator=(const KeyLog&) = delete;
    KeyLog& operator=(KeyLog&&) = delete;
    ~KeyLog();

    /// False if it is full, or the write failed.
    [[nodiscard]] bool append(std::string_view entries);
    /// All that it held is in the database.
    void moveOnTo(long long row);
    /// The same, and nothing more will come.
    void remove() const;

    /// The file's bytes; empty if there is none. Throws `std::runtime_error`.
    [[nodiscard]] static std::string read(const std::string& folder);
    /// What those bytes hold for that row.
    [[nodiscard]] static std::string entriesIn(std::string_view bytes, long long row);

private:
    std::string path_;
    int file_;
    long long row_;
    std::size_t size_ = 0;
    std::string record_;
};

}  // namespace warren::store
