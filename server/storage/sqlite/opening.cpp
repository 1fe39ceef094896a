#include "server/storage/sqlite/opening.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "common/unicode.hpp"
#include "server/storage/sqlite/key_log.hpp"
#include "server/storage/sqlite/migrations.hpp"

namespace warren::storage::sqlite {
namespace {

constexpr std::uintmax_t kLargestCheckedWhole = std::uintmax_t{32} << 20U;
// Its pages can be checked in far less time than its indexes.
constexpr std::uintmax_t kLargestCheckedQuickly = std::uintmax_t{100} << 20U;

std::uintmax_t sizeOfDatabaseIn(const std::string& folder) {
    return std::max(sizeOfFile(databaseIn(folder)), sizeOfFile(databaseIn(folder) + "-wal"));
}

// It gets its name only once it is whole. So an empty database is never what a crash left of a first start.
void createDatabase(const std::string& path) {
    const DraftFile draft{path};
    {
        Database database{draft.path()};
        database.script("PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL");
        migrate(database, [](const std::string& /*text*/) {});
        database.run("PRAGMA journal_mode = WAL");
        database.allowTidyingOnClose();
    }
    std::ignore = draft.publish();  // Another local game may have got there first.
}

bool isNewFolder(const std::string& folder) {
    // In this order, since another local game may be making all of them just now.
    const bool hasRemains = sizeOfFile(databaseIn(folder) + "-wal") > 0 || KeyLog::sizeIn(folder) > 0;
    const bool hasDatabase = std::filesystem::exists(databaseIn(folder));
    if (hasRemains && !hasDatabase) {
        throw Unusable{Unusable::Cause::Empty, "it is missing, though other files of it are there"};
    }
    return !hasDatabase;
}

}  // namespace

Database openDatabase(const StoreOptions& options) {
    const std::string& folder = options.folder;
    if (options.tenancy == Tenancy::Sole) {
        DraftFile::removeLeftovers(databaseIn(folder));
    }
    if (isNewFolder(folder)) {
        createDatabase(databaseIn(folder));
    }
    Database database = openExisting(folder);
    if (isCheckedWholeAtStart(folder)) {
        database.checkIntegrity();
    } else if (sizeOfDatabaseIn(folder) <= kLargestCheckedQuickly &&
               database.single("PRAGMA quick_check(1)") != "ok") {
        throw SqliteError{"some of its pages cannot be read", SqliteError::Kind::Damaged};
    }
    // A server writes over its key log once a commit has returned, so the disk must have the commit by then.
    // Local play has no second copy to destroy.
    const bool syncs = options.tenancy == Tenancy::Sole || options.syncsEachCommit;
    database.run(syncs ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    // Some builds of SQLite write zeros over freed pages, so that deleting needs as much space as it frees.
    database.run("PRAGMA secure_delete = FAST");
    database.run("PRAGMA journal_mode = WAL");  // A backup has none.
    return database;
}

Database openExisting(const std::string& folder) {
    // Before SQLite sees it, since it would delete the write-ahead log of an empty file.
    if (std::filesystem::file_size(databaseIn(folder)) == 0) {
        throw Unusable{Unusable::Cause::Empty, "it is empty"};
    }
    Database database{databaseIn(folder)};
    database.snapshot([&] { checkFormat(database); });
    return database;
}

bool isCheckedWholeAtStart(const std::string& folder) {
    return sizeOfDatabaseIn(folder) <= kLargestCheckedWhole;
}

Unusable explain(const std::runtime_error& error, const std::string& folder, const std::string& context) {
    using Cause = Unusable::Cause;
    if (const auto* known = dynamic_cast<const Unusable*>(&error)) {
        return {known->cause(), context + error.what()};
    }
    const auto* ofSqlite = dynamic_cast<const SqliteError*>(&error);
    const auto* ofSystem = dynamic_cast<const std::system_error*>(&error);
    const SqliteError::Kind kind = ofSqlite != nullptr ? ofSqlite->kind() : SqliteError::Kind::Other;
    if (kind == SqliteError::Kind::Damaged) {
        return {Cause::Damaged, fmt::format("{}it is damaged ({})", context, error.what())};
    }
    if (kind == SqliteError::Kind::Locked) {
        return {Cause::Locked, context + "another program has locked it"};
    }
    // SQLite does not always keep the system's reason.
    std::error_code unknown;
    if (kind == SqliteError::Kind::NoSpace ||
        (ofSystem != nullptr && meansNoSpace(ofSystem->code().value())) ||
        (ofSqlite != nullptr && std::filesystem::space(folder, unknown).available == 0)) {
        return {Cause::NoSpace, fmt::format("{}there is no space to write ({})", context, error.what())};
    }
    return {Cause::Other, context + error.what()};
}

std::string damageReport(const std::string& folder, const std::string& finding) {
    return printable(
        fmt::format("{} is damaged ({}). What the damage touches is refused, and the rest goes on. {}",
                    databaseIn(folder), finding, kHowToRecover));
}

}  // namespace warren::storage::sqlite
