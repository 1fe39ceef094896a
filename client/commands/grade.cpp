#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "client/commands/commands.hpp"
#include "client/commands/progress_line.hpp"
#include "client/commands/support.hpp"
#include "client/grade/feedback.hpp"
#include "client/grade/rules.hpp"
#include "client/programs/parallel.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::client {
namespace {

/// More would mostly follow from these.
constexpr std::size_t kFailuresExplained = 3;

std::vector<Rule> allRules(const GradeOptions& options) {
    if (options.kind != "orbs" && options.kind != "portals") {
        throw std::invalid_argument{
            fmt::format("{} is not a kind of game; expected orbs or portals", quote(options.kind))};
    }
    game::Random random{seedOf(options.seed)};
    std::vector<Rule> rules = options.kind == "orbs" ? orbsRules(random) : portalsRules(random);
    if (options.checksMemory) {
        rules.push_back(memoryRule(rules));
    }
    return rules;
}

std::vector<Rule> chosenRules(const GradeOptions& options) {
    std::vector<Rule> rules = allRules(options);
    std::vector<std::string> unmatched = options.only;
    for (Rule& rule : rules) {
        std::erase_if(rule.cases, [&](const Case& each) {
            const auto isNamed = [&](const std::string& name) {
                return name == rule.name || name == fmt::format("{}/{}", rule.name, each.name);
            };
            std::erase_if(unmatched, isNamed);
            return !options.only.empty() && std::ranges::none_of(options.only, isNamed);
        });
    }
    if (!unmatched.empty()) {
        throw std::invalid_argument{fmt::format("there is no rule or case {}. Try 'warren grade {} --list'.",
                                                quote(unmatched.front()), options.kind)};
    }
    std::erase_if(rules, [](const Rule& rule) { return rule.cases.empty(); });
    if (!options.keys.empty()) {
        if (rules.size() != 1 || rules.front().cases.size() != 1) {
            throw std::invalid_argument{"--keys is for one case: add --only RULE/CASE"};
        }
        if (!isAscii(options.keys) || printable(options.keys) != options.keys ||
            options.keys.find(' ') != std::string::npos) {
            throw std::invalid_argument{"--keys takes printable ASCII characters, with no spaces"};
        }
        rules.front().cases.front().keys = options.keys;
    }
    return rules;
}

void list(const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) {
        writeStandardOutput(fmt::format("{} ({})\n  {}\n", rule.name, counted(std::ssize(rule.cases), "case"),
                                        rule.statement));
    }
}

void keepCases(const std::vector<Rule>& rules, const std::string& folder) {
    for (const Rule& rule : rules) {
        for (const Case& each : rule.cases) {
            const std::string own = fmt::format("{}/{}/{}", folder, rule.name, each.name);
            const Expectation expected = expectationOf(each);
            writeFilesOf(each, own);
            writeFile(own + "/keys.in", inputFor(expected.keys), IfExists::Replace);
            writeFile(own + "/expected.out", expected.transcript, IfExists::Replace);
        }
    }
    writeStandardOutput(fmt::format("Wrote each case to {}/RULE/CASE: its game, keys.in and expected.out\n",
                                    printable(folder)));
}

// Before any work, so that none is lost.
void checkSetup(const GradeOptions& options) {
    if (options.program.find("{}") == std::string::npos) {
        throw std::invalid_argument{"--run needs a command with {} for the game file, such as './game {}'"};
    }
    for (const std::string& folder : options.folders) {
        if (std::error_code error; !std::filesystem::is_directory(folder, error)) {
            throw std::invalid_argument{fmt::format(
                "{} is not a folder. To name only folders, end a pattern with a slash: */", folder)};
        }
    }
    if (options.checksMemory &&
        Process{"command -v valgrind"}.finish(deadlineIn(std::chrono::seconds{10})).value_or(Exit{}).status !=
            0) {
        throw std::invalid_argument{"--valgrind needs the program valgrind, which is not installed"};
    }
    if (!options.csv.empty() && !std::ofstream{options.csv, std::ios::app}) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + options.csv};
    }
}

std::string commandToRepeat(const GradeOptions& options, const std::string& folder) {
    const GradeOptions usual;
    return fmt::format(
        "warren grade {} --run {}{}{}{}{}", options.kind, shellQuoted(options.program),
        folder == "." ? "" : ' ' + shellPath(folder),
        options.seed == usual.seed ? "" : " --seed " + options.seed,
        options.timeLimit == usual.timeLimit ? "" : fmt::format(" --time-limit {}", options.timeLimit),
        options.checksMemory ? " --valgrind" : "");
}

std::vector<Marks> buildAll(const GradeOptions& options) {
    std::vector<Marks> all;
    for (std::string folder : options.folders.empty() ? std::vector<std::string>{"."} : options.folders) {
        folder.erase(std::max<std::size_t>(folder.find_last_not_of('/') + 1, 1));
        all.push_back({std::move(folder), "", "", {}});
    }
    if (!options.build.empty()) {
        ProgressCount progress{"Built", all.size(), "folders"};
        inParallel(
            all.size(), options.jobs, [&](std::size_t i) { build(options.build, all[i]); },
            [&](std::size_t /*i*/) { progress.advance(); });
    }
    return all;
}

ExitStatus markAll(const GradeOptions& options, const std::vector<Rule>& rules) {
    checkSetup(options);
    const TimeLimit timeLimit{options.timeLimit};
    std::vector<Marks> all = buildAll(options);
    std::string csv = marksHeading(rules);
    std::size_t perfect = 0;
    ProgressCount progress{"Tried", all.size() * rules.size(), "rules"};
    for (Marks& marks : all) {
        mark({marks.folder, options.program, timeLimit}, rules,
             {options.only.empty() ? kFailuresExplained : rules.size(), options.keys.empty(), options.jobs},
             marks, [&progress] { progress.advance(); });
        progress.erase();
        writeStandardOutput(
            feedbackOn(marks, rules, {commandToRepeat(options, marks.folder), !options.only.empty()}));
        csv += marksRow(marks, rules);
        perfect += marks.passed() == rules.size() ? 1U : 0U;
        marks = {};
    }
    if (all.size() > 1) {
        writeStandardOutput(fmt::format("{} of {} folders passed every rule.\n", perfect, all.size()));
    }
    if (!options.csv.empty()) {
        writeFile(options.csv, csv, IfExists::Replace);
    }
    return perfect == all.size() ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace

ExitStatus grade(const GradeOptions& options) {
    const std::vector<Rule> rules = chosenRules(options);
    if (options.lists) {
        list(rules);
        return ExitStatus::Done;
    }
    if (!options.keep.empty()) {
        keepCases(rules, options.keep);
    }
    return options.program.empty() && !options.keep.empty() ? ExitStatus::Done : markAll(options, rules);
}

}  // namespace warren::client
