#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/store/sqlite.hpp"

namespace warren::store {

/// Runs' events. A batch of them, whatever runs they belong to, is saved as one appended row, which costs
/// far less than a row for each. With each such row, the few runs that have waited longest are folded: what
/// the journal has of each becomes a row of its own. So no commit is long, and the journal stays short.
class Journal {
public:
    static constexpr std::size_t kEveryRun = SIZE_MAX / 2;

    explicit Journal(Database& database) : database_{&database} {}

    /// Reads what an earlier process left, with the bytes of its key log. Call `write` next.
    void recover(std::string_view keyLog);

    void add(std::string_view run, std::string_view events);
    /// The end of the next row, which is not saved anywhere yet.
    [[nodiscard]] std::string_view unsaved() const { return std::string_view{batch_}.substr(logged_); }
    void noteLogged();
    [[nodiscard]] long long nextRow() const { return nextRow_; }

    /// Writes the next row, inside a transaction. It folds `extraFolds` runs more than its size calls for.
    void write(std::size_t extraFolds);
    void noteCommitted();

    [[nodiscard]] std::string eventsOf(const std::string& run);

private:
    using EventsByRun = std::unordered_map<std::string, std::string>;

    struct Waiting {
        const EventsByRun::value_type* entry = nullptr;
        /// The first row that has unfolded events of it.
        long long since = 0;
    };

    void sortBatch();
    void remember(std::string_view run, std::string_view events);

    Database* database_;
    std::string batch_;
    // How much of it is in the key log, and how much in `unfolded_`.
    std::size_t logged_ = 0;
    std::size_t sorted_ = 0;
    long long nextRow_ = 1;
    EventsByRun unfolded_;
    /// The same runs, those that have waited longest first.
    std::deque<Waiting> queue_;
    std::size_t bytesSinceFold_ = 0;
    // What the last `write` did.
    std::size_t folded_ = 0;
    long long writtenRow_ = 0;
};

}  // namespace warren::store
