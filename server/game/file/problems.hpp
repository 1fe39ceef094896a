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
    /// The offending line, made printable; empty where there is none.
    std::string excerpt;
};

/// "file:line: error: message".
[[nodiscard]] std::string describe(const Problem& problem);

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
    /// Throws `ReadingStopped` once there are more errors than anyone would read.
    void add(Problem problem);

    [[nodiscard]] int errorCount() const { return errors_; }
    /// By file, in the order the files were read, and then by line.
    [[nodiscard]] std::vector<Problem> sorted() const;

private:
    std::vector<Problem> problems_;
    int errors_ = 0;
};

}  // namespace warren::game
