#include "client/grade/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/csv.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::client {
namespace {

constexpr int kFeedbackWidth = 80;

std::string_view nameOf(Failure::Kind kind) {
    return std::array<std::string_view, 6>{"wrong output",   "crash",        "hang",
                                           "endless output", "memory error", "cannot be run"}
        .at(static_cast<std::size_t>(kind));
}

// A transcript is ASCII, so a dot in the middle cannot be mistaken for a part of it.
std::string visible(std::string_view text) {
    std::string shown;
    for (const char byte : text) {
        if (const std::size_t escape = std::string_view{"\n\r\t"}.find(byte);
            escape != std::string_view::npos) {
            shown += {'\\', std::string_view{"nrt"}[escape]};
        } else if (const auto code = static_cast<unsigned char>(byte); !isPrintableAscii(code)) {
            shown += fmt::format("\\x{:02x}", code);
        } else {
            shown += byte == ' ' ? "·" : std::string{byte};
        }
    }
    return shown;
}

std::string describeDifference(const Difference& difference) {
    constexpr std::size_t kShown = 56;
    // Of a long line, only the part round the difference.
    const std::size_t start = difference.column > kShown - 8 ? difference.column - (kShown / 2) : 0;
    const std::string_view lead = start > 0 ? "..." : "";
    const auto show = [&](std::string_view line) -> std::string {
        return line.empty() ? "(the end of the output)"
                            : fmt::format("{}{}{}", lead, visible(line.substr(start, kShown)),
                                          line.size() > start + kShown ? "..." : "");
    };
    const std::string same = visible(difference.expected.substr(start, difference.column - start));
    return fmt::format(
        "  Line {} differs, {}:\n    expected  {}\n    printed   {}\n              {}^\n", difference.line,
        difference.keysBefore == 0 ? "before any key" : fmt::format("after key {}", difference.keysBefore),
        show(difference.expected), show(difference.printed),
        padded("", displayWidth(same) + static_cast<int>(lead.size())));
}

std::string indentedLines(std::string_view text, std::size_t most, bool isFromEnd) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::size_t count = std::min(most, lines.size());
    std::string shown;
    for (const std::string_view line :
         isFromEnd ? std::span{lines}.last(count) : std::span{lines}.first(count)) {
        shown += fmt::format("    | {}\n", shortened(line.substr(0, line.find('\r')), 2 * kFeedbackWidth));
    }
    return count == lines.size() || isFromEnd
               ? shown
               : fmt::format("{}    and {} more\n", shown, lines.size() - count);
}

std::string describeEnding(const Failure& failure) {
    switch (failure.kind) {
        case Failure::Kind::Hang:
            return fmt::format("  It had not ended after {:g} s.\n", failure.timeLimit.count());
        case Failure::Kind::EndlessOutput:
            return "  It printed without end. Does it go on when the game is over, and its input too?\n";
        case Failure::Kind::MemoryError: return "  valgrind found errors.\n";
        default: break;
    }
    const Exit exit = failure.exit.value_or(Exit{});
    return exit.status == 0 && exit.signal == 0 ? "" : fmt::format("  It {}.\n", describe(exit));
}

std::string describeOutput(const Failure& failure) {
    using enum Failure::Kind;
    if (!failure.difference || failure.kind == CannotRun) {
        return "";
    }
    // Where it stops then says nothing of where the mistake is.
    const Difference& difference = *failure.difference;
    if ((failure.kind == Crash || failure.kind == Hang) && difference.column == difference.printed.size()) {
        return fmt::format("  {} arrived, with no mistake. Any that it had not flushed are lost.\n",
                           counted(static_cast<long long>(difference.line) - 1, "line"));
    }
    return describeDifference(difference);
}

std::string explain(const Failure& failure, const Rule& rule, const FeedbackStyle& style) {
    constexpr std::size_t kErrorLines = 8;
    constexpr std::size_t kFileLines = 60;
    const Case& tried = failure.tried;
    std::string text = fmt::format("\nFAILED {}/{}: {}\n  {}\n  Keys: {}\n{}", rule.name, tried.name,
                                   nameOf(failure.kind), rule.statement, tried.keys, describeEnding(failure));
    text += describeOutput(failure);
    if (!failure.errors.empty()) {
        text += "  Its stderr:\n" + indentedLines(failure.errors, kErrorLines, rule.name != kMemoryRule);
    }
    for (const auto& [name, content] : tried.files) {
        text +=
            style.showsFiles ? fmt::format("  {}:\n{}", name, indentedLines(content, kFileLines, false)) : "";
    }
    return text + fmt::format("  To repeat it: {} --only {}/{} --keys={}\n", printable(style.command),
                              rule.name, tried.name, shellQuoted(tried.keys));
}

std::string wrappedList(std::string_view label, const std::vector<std::string>& names) {
    std::string text;
    std::string line{label};
    for (const std::string& name : names) {
        if (line.size() + name.size() + 2 > kFeedbackWidth) {
            text += std::exchange(line, " ") + '\n';
        }
        line += fmt::format(" {}{}", name, &name == &names.back() ? "" : ",");
    }
    return names.empty() ? "" : fmt::format("\n{}{}\n", text, line);
}

}  // namespace

std::string feedbackOn(const Marks& marks, const std::vector<Rule>& rules, const FeedbackStyle& style) {
    constexpr std::size_t kBuildLines = 12;
    std::string text = fmt::format("{}: {} of {} passed\n", printable(marks.folder), marks.passed(),
                                   counted(std::ssize(rules), "rule"));
    if (!marks.buildProblem.empty()) {
        return fmt::format("{}  It {}.\n{}\n", text, marks.buildProblem,
                           indentedLines(marks.buildOutput, kBuildLines, false));
    }
    std::vector<std::string> alsoFailed;
    std::vector<std::string> notRun;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const Marks::RuleResult& result = marks.results[i];
        if (result.failure && result.isExplained) {
            text += explain(*result.failure, rules[i], style);
        } else if (!result.hasPassed()) {
            (result.wasRun ? alsoFailed : notRun).emplace_back(rules[i].name);
        }
    }
    return text + wrappedList("Also failed (see one with --only RULE):", alsoFailed) +
           wrappedList("Not run, since it hangs:", notRun) + (marks.passed() < rules.size() ? "\n" : "");
}

std::string marksHeading(const std::vector<Rule>& rules) {
    std::string heading = "folder,name,passed,rules,percent,first_problem";
    for (const Rule& rule : rules) {
        heading += fmt::format(",{}", rule.name);
    }
    return heading + '\n';
}

std::string marksRow(const Marks& marks, const std::vector<Rule>& rules) {
    std::string problem = marks.buildProblem;
    std::string columns;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (const std::optional<Failure>& failure = marks.results[i].failure; failure && problem.empty()) {
            problem = fmt::format("{}/{}: {}", rules[i].name, failure->tried.name, nameOf(failure->kind));
        }
        columns += marks.results[i].hasPassed() ? ",1" : ",0";
    }
    return fmt::format("{},{},{},{},{:.1f},{}{}\n", csvText(marks.folder),
                       csvText(marks.folder.substr(marks.folder.rfind('/') + 1)), marks.passed(),
                       rules.size(),
                       100.0 * static_cast<double>(marks.passed()) / static_cast<double>(rules.size()),
                       csvText(problem), columns);
}

}  // namespace warren::client
