#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "server/runtime/clock.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace warren::storage::sqlite {

/// `what()` is SQLite's reason alone.
class SqliteError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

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
    void script(const std::string& sql);
    /// Of the row that was last inserted.
    [[nodiscard]] long long lastRowId() const;

    /// Does all that `change` does, or if it throws, nothing.
    void transaction(const std::function<void()>& change) { within("BEGIN IMMEDIATE", change); }
    /// All that `read` reads is from one moment.
    void snapshot(const std::function<void()>& read) { within("BEGIN", read); }

    /// Closing writes nothing until this is called, so that a database which is refused stays untouched.
    void allowTidyingOnClose();

private:
    void within(const char* begin, const std::function<void()>& work);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace warren::storage::sqlite
