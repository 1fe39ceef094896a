#include "client/grade/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "client/files.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {
namespace {

/// How much more than the transcript a program may print before it is stopped.
constexpr std::size_t kSurplusOutput = std::size_t{256} << 10U;
// The shell's statuses.
constexpr int kNotExecutable = 126;
constexpr int kNotFound = 127;
constexpr int kValgrindsStatus = 97;
constexpr int kTimesSlowerInValgrind = 15;

class ScratchFolder {
public:
    ScratchFolder() : path_{absolute(std::filesystem::temp_directory_path() / "warren-XXXXXX").string()} {
        if (mkdtemp(path_.data()) == nullptr) {
            throw std::system_error{errno, std::generic_category(), "cannot make the folder " + path_};
        }
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder(ScratchFolder&&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ScratchFolder& operator=(ScratchFolder&&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

std::string commandFor(const Submission& submission, const std::string& gameFile) {
    const std::string word = shellQuoted(gameFile);
    std::string command = submission.command;
    for (auto at = command.find("{}"); at != std::string::npos; at = command.find("{}", at + word.size())) {
        command.replace(at, 2, word);
    }
    return submission.usesValgrind ? fmt::format(
                                         "valgrind --quiet --vgdb=no --leak-check=full "
                                         "--errors-for-leak-kinds=definite,indirect,possible "
                                         "--error-exitcode={} {}",
                                         kValgrindsStatus, command)
                                   : command;
}

std::optional<Difference> differenceOf(std::string_view expected, std::string_view printed) {
    if (expected == printed) {
        return std::nullopt;
    }
    const std::string_view same{expected.begin(), std::ranges::mismatch(expected, printed).in1};
    const std::size_t start = same.rfind('\n') + 1;
    const auto lineOf = [start](std::string_view text) {
        return std::string{text.substr(start, std::min(text.find('\n', start), text.size()) + 1 - start)};
    };
    Difference difference{static_cast<std::size_t>(std::ranges::count(same, '\n')) + 1, same.size() - start,
                          0, lineOf(expected), lineOf(printed)};
    for (auto at = same.find(ui::kKeyPrompt); at != std::string::npos;
         at = same.find(ui::kKeyPrompt, at + 1)) {
        ++difference.keysBefore;
    }
    return difference;
}

// Fewer keys may run into another mistake, which the rule's name would not fit.
bool isSameMistake(const Failure& a, const Failure& b) {
    const auto topicOf = [](const Failure& failure) {
        const std::string line = failure.difference.value_or(Difference{}).expected;
        return line.starts_with('*') ? "*" : line.substr(0, line.find_first_of("0123456789"));
    };
    // A program that has gone wrong often prints without end when the keys run out.
    const auto isOfOutput = [](const Failure& failure) {
        return failure.kind == Failure::Kind::WrongOutput || failure.kind == Failure::Kind::EndlessOutput;
    };
    return isOfOutput(a) && isOfOutput(b) ? topicOf(a) == topicOf(b) : a.kind == b.kind;
}

}  // namespace

std::optional<Failure> tryCase(const Submission& submission, Case tried) {
    using enum Failure::Kind;
    const Expectation expected = expectationOf(tried);
    tried.keys = expected.keys;
    // So that a program which writes to its game spoils no other run.
    const ScratchFolder scratch;
    writeFilesOf(tried, scratch.path());

    Process program{commandFor(submission, scratch.path() + '/' + tried.entry), submission.folder};
    const TimeLimit timeLimit = submission.timeLimit * (submission.usesValgrind ? kTimesSlowerInValgrind : 1);
    const Deadline deadline = deadlineIn(timeLimit);
    program.send(inputFor(tried.keys));
    program.endInput();
    const auto isEndless = [&] {
        return program.output().size() > expected.transcript.size() + kSurplusOutput;
    };
    while (!program.outputEnded() && !isEndless() && program.exchange(deadline)) {
    }
    const std::optional<Exit> exit = program.outputEnded() ? program.finish(deadline) : std::nullopt;
    program.kill();

    Failure failure{WrongOutput, std::move(tried), differenceOf(expected.transcript, program.output()),
                    exit,        program.errors(), timeLimit};
    if (!exit) {
        failure.kind = isEndless() ? EndlessOutput : Hang;
    } else if (exit->signal != 0) {
        failure.kind = Crash;
    } else if (submission.usesValgrind && exit->status == kValgrindsStatus) {
        failure.kind = MemoryError;
    } else if (!failure.difference) {
        return std::nullopt;  // The rules say nothing of the exit status.
    } else if (program.output().empty() && (exit->status == kNotExecutable || exit->status == kNotFound)) {
        failure.kind = CannotRun;
    }
    return failure;
}

Failure shrunk(const Submission& submission, Failure failure) {
    const Deadline deadline = deadlineIn(std::chrono::seconds{3});
    // True if it still fails without those keys.
    const auto cut = [&](std::size_t start, std::size_t count) {
        Case fewer = failure.tried;
        fewer.keys.erase(start, count);
        if (Deadline::clock::now() >= deadline || expectationOf(fewer).keys == failure.tried.keys) {
            return false;
        }
        std::optional<Failure> again = tryCase(submission, std::move(fewer));
        const bool stillFails = again && isSameMistake(*again, failure);
        if (stillFails) {
            failure = std::move(*again);
        }
        return stillFails;
    };
    const auto keys = [&failure] { return failure.tried.keys.size(); };
    if (failure.difference) {
        cut(std::min(failure.difference->keysBefore, keys()), keys());
    }
    // Long runs of keys first. Short ones are tried at every place, since steps often cancel out in twos or
    // fours.
    constexpr std::size_t kShortRun = 4;
    for (std::size_t before = SIZE_MAX; keys() < before;) {
        before = keys();
        for (std::size_t count = keys(); count > 0; count = count > 2 * kShortRun ? count / 2 : count - 1) {
            for (std::size_t start = 0; start + count <= keys() && Deadline::clock::now() < deadline;) {
                const std::size_t stride = count > kShortRun ? count : 1;
                start += cut(start, count) ? 0 : stride;
            }
        }
    }
    return failure;
}

void writeFilesOf(const Case& tried, const std::string& folder) {
    for (const auto& [name, text] : tried.files) {
        const std::filesystem::path path = std::filesystem::path{folder} / name;
        makeFolder(path.parent_path().string());
        writeFile(path.string(), text, IfExists::Replace);
    }
}

std::string inputFor(std::string_view keys) {
    std::string input;
    for (const char key : keys) {
        input += {key, '\n'};
    }
    return input;
}

}  // namespace warren::client
