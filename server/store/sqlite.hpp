#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace warren::store {

/// `what()` is SQLite's reason alone.
class SqliteError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Blob {
    std::string_view bytes;
};

using Value = std::variant<std::nullopt_t, long long, std::string_view, Blob>;

/// The rows of one query.
class Rows {
public:
    explicit Rows(sqlite3_stmt* statement);

    /// Moves to the next row, the first included. False when there is none.
    bool next();
    [[nodiscard]] std::optional<long long> number(int column) const;
    /// Text or a blob.
    [[nodiscard]] std::string bytes(int column) const;

private:
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// One connection. Values are always bound, never pasted into the SQL. Everything throws `SqliteError`.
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
    template <typename Change>
    void transaction(Change change) {
        try {
            run("BEGIN IMMEDIATE");
            change();
            run("COMMIT");
        } catch (...) {
            rollBack();
            throw;
        }
    }

    /// Closing writes nothing until this is called, so that a database which is refused stays untouched.
    void allowTidyingOnClose();

private:
    void rollBack();

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace warren::store
