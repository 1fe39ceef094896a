#include "client/grade/marking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <tuple>

#include "client/programs/parallel.hpp"

namespace warren::client {
namespace {

/// A program that hangs on this many first rules is not waited for on the others.
constexpr std::size_t kHangsToGiveUp = 4;

Submission submissionFor(Submission submission, const Rule& rule) {
    submission.usesValgrind = rule.name == kMemoryRule;
    return submission;
}

// One mistake often fails many rules in the same way.
std::vector<std::size_t> differentFailures(const Marks& marks, std::size_t most) {
    std::vector<std::size_t> chosen;
    std::set<std::tuple<Failure::Kind, std::string, std::string>> seen;
    for (std::size_t i = 0; i < marks.results.size() && chosen.size() < most; ++i) {
        if (const std::optional<Failure>& failure = marks.results[i].failure) {
            const Difference difference = failure->kind == Failure::Kind::WrongOutput
                                              ? failure->difference.value_or(Difference{})
                                              : Difference{};
            const auto from = [&](const std::string& line) { return line.substr(difference.column); };
            if (seen.emplace(failure->kind, from(difference.expected), from(difference.printed)).second) {
                chosen.push_back(i);
            }
        }
    }
    return chosen;
}

}  // namespace

Rule memoryRule(const std::vector<Rule>& rules) {
    Rule memory{kMemoryRule, "valgrind finds no leak and no bad use of memory.", {}};
    std::set<game::Outcome> endings;
    const auto add = [&memory](const Rule& rule, Case each) {
        each.name = fmt::format("{}-{}", rule.name, each.name);
        memory.cases.push_back(std::move(each));
    };
    const Rule& random = rules.back();
    for (const Rule& rule : rules) {
        if (&rule != &random && endings.insert(expectationOf(rule.cases.front()).outcome).second) {
            add(rule, rule.cases.front());
        }
    }
    add(random, std::ranges::max(random.cases, {}, [](const Case& each) {
            return std::pair{each.files.size(), each.keys.size()};
        }));
    return memory;
}

std::size_t Marks::passed() const {
    return static_cast<std::size_t>(std::ranges::count_if(results, &RuleResult::hasPassed));
}

void build(const std::string& command, Marks& marks) {
    constexpr std::chrono::seconds kTimeToBuild{300};
    Process builder{"exec >&2; " + command, marks.folder};
    const std::optional<Exit> exit = builder.finish(deadlineIn(kTimeToBuild));
    if (!exit || exit->status != 0 || exit->signal != 0) {
        marks.buildProblem = "does not build: the command " +
                             (exit ? describe(*exit) : fmt::format("took over {} s", kTimeToBuild.count()));
        marks.buildOutput = builder.errors();
    }
}

void mark(const Submission& submission, const std::vector<Rule>& rules, const MarkingOptions& options,
          Marks& marks, const std::function<void()>& ruleDone) {
    marks.results.assign(rules.size(), {});
    std::atomic<std::size_t> firstHangs = 0;
    const auto tryRule = [&](std::size_t i) {
        Marks::RuleResult& result = marks.results[i];
        result.wasRun = marks.buildProblem.empty() && firstHangs < kHangsToGiveUp;
        for (const Case& each : rules[i].cases) {
            if (result.wasRun && !result.failure) {
                result.failure = tryCase(submissionFor(submission, rules[i]), each);
            }
        }
        firstHangs +=
            i < kHangsToGiveUp && result.failure && result.failure->kind == Failure::Kind::Hang ? 1 : 0;
    };
    inParallel(rules.size(), options.jobs, tryRule, [&](std::size_t /*i*/) { ruleDone(); });
    // Also those that were under way, so that marks do not depend on the number of cores.
    if (firstHangs == kHangsToGiveUp) {
        std::fill(marks.results.begin() + kHangsToGiveUp, marks.results.end(), Marks::RuleResult{});
    }

    const std::vector<std::size_t> chosen = differentFailures(marks, options.mostExplained);
    inParallel(chosen.size(), options.jobs, [&](std::size_t i) {
        Marks::RuleResult& result = marks.results[chosen[i]];
        if (result.failure && options.cutsKeys) {
            result.failure = shrunk(submissionFor(submission, rules[chosen[i]]), *result.failure);
        }
        result.isExplained = true;
    });
}

}  // namespace warren::client
