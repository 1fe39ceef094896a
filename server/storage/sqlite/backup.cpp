#include <filesystem>

#include "server/storage/sqlite/journal.hpp"
#include "server/storage/sqlite/opening.hpp"
#include "server/storage/sqlite/store.hpp"

namespace warren::storage::sqlite {
namespace {

// Checking an index looks its pages up in no order.
constexpr const char* kLargerCache = "PRAGMA cache_size = -65536";

void copyStore(const std::string& folder, const std::string& path) {
    // The log first: if the server has moved on from it since, the database has all that it held.
    const KeyLog::Contents keyLog = KeyLog::read(folder);
    {
        Database source = openExisting(folder);
        source.run(kLargerCache);
        source.checkIntegrity();  // Copying would hide some kinds of damage.
        source.run("VACUUM INTO ?", {path});
    }
    Database copy{path};
    copy.run(kLargerCache);
    std::ignore = Journal{copy}.recover(keyLog);
    copy.checkIntegrity();
}

}  // namespace

void backUp(const std::string& folder, const std::string& file) {
    if (!std::filesystem::exists(databaseIn(folder))) {
        throw std::runtime_error{"there is no database in " + folder};
    }
    const std::filesystem::path target = std::filesystem::absolute(file);
    try {
        if (!std::filesystem::exists(std::filesystem::symlink_status(target))) {
            DraftFile::removeLeftovers(target);
            const DraftFile draft{target};
            copyStore(folder, draft.path());
            if (draft.publish()) {
                return;
            }
        }
    } catch (const std::runtime_error& error) {
        throw explain(error, target.parent_path(),
                      "cannot back up " + databaseIn(folder) + " to " + file + ": ");
    }
    throw std::runtime_error{file + " exists already, and a backup never replaces a file"};
}

}  // namespace warren::storage::sqlite
