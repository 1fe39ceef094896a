#pragma once

#include <optional>
#include <string>

#include "client/grade/case.hpp"
#include "client/programs/process.hpp"

namespace warren::client {

/// A program that is being graded.
struct Submission {
    std::string folder;
    /// With `{}` for the game file.
    std::string command;
    TimeLimit timeLimit{};
    bool usesValgrind = false;
};

/// Where two outputs part.
struct Difference {
    /// From 1.
    std::size_t line = 0;
    /// From 0.
    std::size_t column = 0;
    /// How many keys have been asked for up to there.
    std::size_t keysBefore = 0;
    /// That line of each, with any line end. Empty if it has ended before.
    std::string expected;
    std::string printed;
};

struct Failure {
    enum class Kind : std::uint8_t { WrongOutput, Crash, Hang, EndlessOutput, MemoryError, CannotRun };

    Kind kind = Kind::WrongOutput;
    /// Its keys end the game exactly.
    Case tried;
    std::optional<Difference> difference;
    std::optional<Exit> exit;
    std::string errors;
    TimeLimit timeLimit{};
};

/// Runs the program once, on a copy of the case's files. Nothing if it agrees with Warren.
[[nodiscard]] std::optional<Failure> tryCase(const Submission& submission, Case tried);

/// The same failure with as few keys as a few seconds' search finds.
[[nodiscard]] Failure shrunk(const Submission& submission, Failure failure);

void writeFilesOf(const Case& tried, const std::string& folder);
/// One key a line.
[[nodiscard]] std::string inputFor(std::string_view keys);

}  // namespace warren::client
