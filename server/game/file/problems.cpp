#include "server/game/file/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/unicode.hpp"

namespace warren::game {
namespace {

constexpr int kMostErrors = 10'000;

}  // namespace

std::string describe(const Problem& problem) {
    return fmt::format("{}{}: {}: {}", printable(problem.file),
                       problem.line > 0 ? fmt::format(":{}", problem.line) : "",
                       problem.severity == Severity::Error ? "error" : "warning", problem.message);
}

Problem unreadable(const std::string& file, const std::string& reason) {
    return {Severity::Error, file, 0, "cannot be read: " + reason, false};
}

Problem unreachableItem(const std::string& file, int line) {
    return {Severity::Warning, file, line, "this item cannot be reached, so the level cannot be won"};
}

void sortByPlace(std::vector<Problem>& problems) {
    std::map<std::string, std::size_t> fileOrder;
    for (const Problem& problem : problems) {
        fileOrder.try_emplace(problem.file, fileOrder.size());
    }
    std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
        return std::pair{fileOrder.at(problem.file), problem.line};
    });
}

void Problems::add(Problem problem) {
    if (problem.severity < least_) {
        return;
    }
    errors_ += problem.severity == Severity::Error ? 1 : 0;
    if (errors_ > kMostErrors) {
        problem.message = fmt::format("found more than {} errors, and stopped reading here", kMostErrors);
        problems_.push_back(std::move(problem));
        throw ReadingStopped{};
    }
    problems_.push_back(std::move(problem));
}

std::vector<Problem> Problems::sorted() const {
    std::vector<Problem> result = problems_;
    sortByPlace(result);
    return result;
}

}  // namespace warren::game
