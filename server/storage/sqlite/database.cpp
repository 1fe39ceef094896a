#include "server/storage/sqlite/database.hpp"

#include <sqlite3.h>

#include <cerrno>
#include <system_error>

namespace warren::storage::sqlite {
namespace {

constexpr int kMillisecondsToWaitForOthers = 2000;

[[noreturn]] void fail(sqlite3* connection) {
    using Kind = SqliteError::Kind;
    const std::string reason = sqlite3_errmsg(connection);
    const int error = sqlite3_system_errno(connection);
    switch (sqlite3_errcode(connection)) {
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB: throw SqliteError{reason, Kind::Damaged};
        case SQLITE_FULL: throw SqliteError{reason, Kind::NoSpace};
        case SQLITE_BUSY: throw SqliteError{reason, Kind::Locked};
        case SQLITE_IOERR:
        case SQLITE_CANTOPEN:
            throw SqliteError{error == 0 ? reason : reason + ": " + std::generic_category().message(error),
                              meansNoSpace(error) ? Kind::NoSpace : Kind::Other};
        default: throw SqliteError{reason, Kind::Other};
    }
}

// A null pointer would bind NULL where an empty value is meant.
const char* dataOf(std::string_view bytes) {
    return bytes.empty() ? "" : std::to_address(bytes.begin());
}

int bindValue(sqlite3_stmt* statement, int index, const Value& value) {
    if (const auto* number = std::get_if<long long>(&value)) {
        return sqlite3_bind_int64(statement, index, *number);
    }
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        return sqlite3_bind_text64(statement, index, dataOf(*text), text->size(), nullptr, SQLITE_UTF8);
    }
    if (const auto* blob = std::get_if<Blob>(&value)) {
        return sqlite3_bind_blob64(statement, index, dataOf(blob->bytes), blob->bytes.size(), nullptr);
    }
    return sqlite3_bind_null(statement, index);
}

void setTidyingOnClose(sqlite3* connection, bool wanted) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): SQLite's form.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr);
}

}  // namespace

bool meansNoSpace(int error) {
    return error == ENOSPC || error == EDQUOT || error == EFBIG;
}

Value valueOf(std::optional<Date> date) {
    return date ? Value{std::chrono::duration_cast<std::chrono::milliseconds>(date->time_since_epoch())
                            .count()}
                : Value{std::nullopt};
}

Rows::Rows(sqlite3_stmt* statement) : statement_{statement, sqlite3_reset} {}

bool Rows::next() {
    const int result = sqlite3_step(statement_.get());
    if (result != SQLITE_ROW && result != SQLITE_DONE) {
        fail(sqlite3_db_handle(statement_.get()));
    }
    return result == SQLITE_ROW;
}

std::optional<long long> Rows::number(int column) const {
    if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) {
        return std::nullopt;
    }
    return sqlite3_column_int64(statement_.get(), column);
}

std::optional<Date> Rows::date(int column) const {
    const std::optional<long long> milliseconds = number(column);
    return milliseconds ? std::optional{Date{std::chrono::milliseconds{*milliseconds}}} : std::nullopt;
}

std::string Rows::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return data == nullptr
               ? ""
               : std::string{data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(const std::string& path) : connection_{nullptr, sqlite3_close_v2} {
    sqlite3* connection = nullptr;
    const int result =
        sqlite3_open_v2(path.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    if (result != SQLITE_OK) {
        fail(connection);
    }
    setTidyingOnClose(connection, false);
    sqlite3_busy_timeout(connection, kMillisecondsToWaitForOthers);
    // Few pages are read twice, and the system caches the file anyway.
    run("PRAGMA cache_size = -512");
}

Rows Database::query(const char* sql, std::initializer_list<Value> values) {
    auto& prepared = statements_.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
    if (!prepared) {
        sqlite3_stmt* statement = nullptr;
        if (sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr) !=
            SQLITE_OK) {
            fail(connection_.get());
        }
        prepared.reset(statement);
    }
    int index = 0;
    for (const Value& value : values) {
        if (bindValue(prepared.get(), ++index, value) != SQLITE_OK) {
            fail(connection_.get());
        }
    }
    return Rows{prepared.get()};
}

void Database::run(const char* sql, std::initializer_list<Value> values) {
    for (Rows rows = query(sql, values); rows.next();) {
    }
}

std::optional<std::string> Database::single(const char* sql, std::initializer_list<Value> values) {
    Rows rows = query(sql, values);
    return rows.next() ? std::optional{rows.bytes(0)} : std::nullopt;
}

long long Database::number(const char* sql, std::initializer_list<Value> values) {
    Rows rows = query(sql, values);
    return rows.next() ? rows.number(0).value_or(0) : 0;
}

std::vector<std::string> Database::column(const char* sql, std::initializer_list<Value> values) {
    std::vector<std::string> all;
    for (Rows rows = query(sql, values); rows.next();) {
        all.push_back(rows.bytes(0));
    }
    return all;
}

void Database::script(const std::string& sql) {
    if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail(connection_.get());
    }
}

long long Database::lastRowId() const {
    return sqlite3_last_insert_rowid(connection_.get());
}

void Database::checkIntegrity(std::stop_token stop) {
    constexpr int kStepsBetweenLooks = 10'000;
    const auto isStopped = [](void* token) {
        return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0;
    };
    sqlite3_progress_handler(connection_.get(), kStepsBetweenLooks, isStopped, &stop);
    const std::unique_ptr<sqlite3, void (*)(sqlite3*)> watching{
        connection_.get(),
        [](sqlite3* connection) { sqlite3_progress_handler(connection, 0, nullptr, nullptr); }};
    if (std::string finding = single("PRAGMA integrity_check(1)").value_or(""); finding != "ok") {
        // A heading may come before it.
        throw SqliteError{finding.erase(0, finding.rfind('\n') + 1), SqliteError::Kind::Damaged};
    }
}

// Waiting for a long read would hold up all saving. What is left goes the next time.
void Database::emptyWriteAheadLog() {
    sqlite3_busy_timeout(connection_.get(), 0);
    sqlite3_wal_checkpoint_v2(connection_.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(connection_.get(), kMillisecondsToWaitForOthers);
}

void Database::releaseMemory() {
    sqlite3_db_release_memory(connection_.get());
}

void Database::allowTidyingOnClose() {
    setTidyingOnClose(connection_.get(), true);
}

void Database::within(const char* begin, const std::function<void()>& work, const char* end) {
    try {
        run(begin);
        work();
        run(end);
    } catch (...) {
        // After some failures SQLite has rolled back already, and then this one does not matter.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

}  // namespace warren::storage::sqlite
