#pragma once

#include <string>
#include <string_view>

#include "server/store/sqlite.hpp"

namespace warren::store {

/// Runs' events. A batch of them, whatever runs they belong to, is saved as one appended row, which costs
/// far less than a row for each. Now and then the journal is folded into a row for each run.
class Journal {
public:
    explicit Journal(Database& database) : database_{&database} {}

    void add(std::string_view run, std::string_view events);
    [[nodiscard]] bool hasBatch() const { return !batch_.empty(); }
    [[nodiscard]] bool isLong() const;

    /// These two are for inside a transaction, and `noteCommitted` for after it.
    void writeBatch();
    void fold();
    void noteCommitted(bool folded);

    /// All that has been committed for that run.
    [[nodiscard]] std::string eventsOf(const std::string& run);

private:
    Database* database_;
    std::string batch_;
    std::size_t unfoldedBytes_ = 0;
    std::size_t unfoldedRows_ = 0;
};

}  // namespace warren::store
