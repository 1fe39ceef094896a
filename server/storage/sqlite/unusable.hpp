#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace warren::storage::sqlite {

/// Why a store cannot be opened or copied.
class Unusable : public std::runtime_error {
public:
    enum class Cause : std::uint8_t { Damaged, Empty, Foreign, Newer, NoSpace, Locked, Other };

    Unusable(Cause cause, const std::string& reason) : std::runtime_error{reason}, cause_{cause} {}

    [[nodiscard]] Cause cause() const { return cause_; }

private:
    Cause cause_;
};

/// What the host can do about damage.
constexpr const char* kHowToRecover =
    "To recover, stop the server, and put a backup in an empty folder as warren.db. Or save what can "
    "still be read, which may lack the latest keys: in the data folder, run  mkdir saved && "
    "(sqlite3 warren.db .dump | sed 's/^ROLLBACK;/COMMIT;/'; "
    "echo \"PRAGMA application_id = 1465012814; PRAGMA user_version = $(sqlite3 warren.db 'PRAGMA "
    "user_version');\") "
    "| sqlite3 saved/warren.db; "
    "cp warren.keys* saved  and give --data that folder.";

}  // namespace warren::storage::sqlite
