#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/grade/trial.hpp"

namespace warren::client {

/// The rule whose cases are run in valgrind.
constexpr std::string_view kMemoryRule = "memory";

/// That rule, with a few of these rules' cases: one for each ending, and a long one.
[[nodiscard]] Rule memoryRule(const std::vector<Rule>& rules);

/// How one folder has done.
struct Marks {
    struct RuleResult {
        /// Of its first case that fails.
        std::optional<Failure> failure;
        bool wasRun = false;
        /// The failure is to be shown in full.
        bool isExplained = false;

        [[nodiscard]] bool hasPassed() const { return wasRun && !failure; }
    };

    std::string folder;
    /// Why no rule was run, to follow "it"; otherwise empty.
    std::string buildProblem;
    /// The end of what the build printed, if it failed.
    std::string buildOutput;
    /// For each rule.
    std::vector<RuleResult> results;

    [[nodiscard]] std::size_t passed() const;
};

/// Runs a shell command in the folder, and notes in `marks` if it fails.
void build(const std::string& command, Marks& marks);

struct MarkingOptions {
    /// Of the failures that differ from each other.
    std::size_t mostExplained = 0;
    bool cutsKeys = true;
    unsigned jobs = 0;
};

/// Fills in `marks.results`. `ruleDone` is called
/// once for each rule.
void mark(const Submission& submission, const std::vector<Rule>& rules, const MarkingOptions& options,
          Marks& marks, const std::function<void()>& ruleDone);

}  // namespace warren::client
