#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace warren::game {

enum class Severity : std::uint8_t { Warning, Error };

struct Problem {
    Severity severity = Severity::Error;
    std::string file;
    /// From 1; 0 where the file could not be read at all.
    int line = 0;
    std::string message;
    /// False where the fault is the whole file's, and no line's in particular.
    bool showsLine = true;
    /// That line, made printable. Only `checkGame` fills it in.
    std::string excerpt{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out.
};

/// "file:line: error: message".
[[nodiscard]] std::string describe(const Problem& problem);

[[nodiscard]] Problem unreadable(const std::string& file, const std::string& reason);
[[nodiscard]] Problem unreachableItem(const std::string& file, int line);

/// By file, in the order in which they first come, and then by line.
void sortByPlace(std::vector<Problem>& problems);

/// A game that cannot be loaded. `what()` describes its first error.
class LoadError : public std::runtime_error {
public:
    explicit LoadError(const Problem& problem) : std::runtime_error{describe(problem)} {}
};

/// Reading cannot go on. The reason has been recorded.
class ReadingStopped : public std::exception {};

/// All that is wrong with a game's files.
class Problems {
public:
    /// Lesser problems than `least` are not kept.
    explicit Problems(Severity least) : least_{least} {}

    /// For a draft, which may have none yet.
    void allowNoItems() { needsItems_ = false; }
    [[nodiscard]] bool needsItems() const { return needsItems_; }

    [[nodiscard]] bool wantsWarnings() const { return least_ == Severity::Warning; }

    /// Throws `ReadingStopped` once there are more errors than anyone would read.
    void add(Problem problem);

    [[nodiscard]] int errorCount() const { return errors_; }
    [[nodiscard]] std::vector<Problem> sorted() const;

private:
    Severity least_;
    std::vector<Problem> problems_;
    int errors_ = 0;
    bool needsItems_ = true;
};

}  // namespace warren::game
