#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/runtime/clock.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace warren::storage::sqlite {

/// `what()` is SQLite's reason alone.
class SqliteError : public std::runtime_error {
public:
    enum class Kind : std::uint8_t { Damaged, NoSpace, Locked, Other };

    SqliteError(const std::string& reason, Kind kind) : std::runtime_error{reason}, kind_{kind} {}

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Unlike the others, this will not pass by itself.
    [[nodiscard]] bool isDamage() const { return kind_ == Kind::Damaged; }

private:
    Kind kind_;
};

/// For a value of `errno`.
[[nodiscard]] bool meansNoSpace(int error);

struct Blob {
    std::string_view bytes;
};

using Value = std::variant<std::nullopt_t, long long, std::string_view, Blob>;

/// Milliseconds since 1970, or NULL.
[[nodiscard]] Value valueOf(std::optional<Date> date);

/// The rows of one query.
class Rows {
public:
    explicit Rows(sqlite3_stmt* statement);

    /// Moves to the next row, the first included. False when there is none.
    bool next();
    [[nodiscard]] std::optional<long long> number(int column) const;
    [[nodiscard]] std::optional<Date> date(int column) const;
    /// Text or a blob.
    [[nodiscard]] std::string bytes(int column) const;

private:
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// One connection, for one thread at a time. Values are always bound, never pasted into the SQL. Everything
/// throws `SqliteError`.
class Database {
public:
    explicit Database(const std::string& path);

    /// `sql` is a literal, and is prepared once. The values must outlive the rows.
    [[nodiscard]] Rows query(const char* sql, std::initializer_list<Value> values = {});
    void run(const char* sql, std::initializer_list<Value> values = {});
    /// The first row's first column.
    [[nodiscard]] std::optional<std::string> single(const char* sql,
                                                    std::initializer_list<Value> values = {});
    /// The same, as a number; 0 if there is none.
    [[nodiscard]] long long number(const char* sql, std::initializer_list<Value> values = {});
    /// Every row's first column.
    [[nodiscard]] std::vector<std::string> column(const char* sql, std::initializer_list<Value> values = {});
    void script(const std::string& sql);
    /// Of the row that was last inserted.
    [[nodiscard]] long long lastRowId() const;

    /// Does all that `change` does, or if it throws, nothing.
    void transaction(const std::function<void()>& change) { within("BEGIN IMMEDIATE", change, "COMMIT"); }
    /// Finds out whether `change` throws, and keeps nothing of it.
    void rehearse(const std::function<void()>& change) { within("BEGIN IMMEDIATE", change, "ROLLBACK"); }
    /// All that `read` reads is from one moment.
    void snapshot(const std::function<void()>& read) { within("BEGIN", read, "COMMIT"); }

    /// Reads every page, and compares each index with its table. It fails early once `stop` is set.
    void checkIntegrity(std::stop_token stop = {});
    /// Moves the write-ahead log into the database and empties it, as far as readers allow just now.
    void emptyWriteAheadLog();
    /// Frees the pages that it has cached.
    void releaseMemory();

    /// Closing writes nothing until this is called, so that a database which is refused stays untouched.
    void allowTidyingOnClose();

private:
    void within(const char* begin, const std::function<void()>& work, const char* end);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace warren::storage::sqlite
