// Both ends of a bare round trip over pipes.
//
//   warren-pipes                     is a bot that answers each state with the same move
//   warren-pipes FILE GAMES COMMAND  runs a bot that often, and sends it the file, a state at a time

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr std::string_view kState = R"({"type":"state")";

int beBot() {
    constexpr std::string_view kMove = "{\"move\": \"left\"}\n";
    std::string buffer(1U << 16U, '\0');
    for (ssize_t size = 0; (size = read(STDIN_FILENO, buffer.data(), buffer.size())) > 0;) {
        if (std::string_view{buffer.data(), static_cast<std::size_t>(size)}.find(kState) !=
                std::string::npos &&
            write(STDOUT_FILENO, kMove.data(), kMove.size()) < 0) {
            return 1;
        }
    }
    return 0;
}

bool play(const std::vector<std::string>& turns, const char* command) {
    std::array<int, 2> down{};
    std::array<int, 2> up{};
    if (pipe(down.data()) != 0 || pipe(up.data()) != 0) {
        return false;
    }
    if (fork() == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        closefrom(STDERR_FILENO + 1);
        execl("/bin/sh", "sh", "-c", command, nullptr);  // NOLINT(cppcoreguidelines-pro-type-vararg)
        _exit(1);
    }
    close(down[0]);
    close(up[1]);
    bool isAnswered = true;
    std::array<char, 256> answer{};
    for (const std::string& turn : turns) {
        isAnswered = isAnswered && write(down[1], turn.data(), turn.size()) > 0 &&
                     read(up[0], answer.data(), answer.size()) > 0;
    }
    close(down[1]);
    wait(nullptr);
    close(up[0]);
    return isAnswered;
}

}  // namespace

int main(int argc, char** argv) {
    const std::span arguments{argv, static_cast<std::size_t>(argc)};
    if (arguments.size() < 4) {
        return beBot();
    }
    std::vector<std::string> turns{""};
    std::ifstream file{arguments[1]};
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(kState) && turns.back().find(kState) != std::string::npos) {
            turns.emplace_back();
        }
        turns.back() += line + '\n';
    }
    for (int games = std::stoi(arguments[2]); games > 0; --games) {
        if (!play(turns, arguments[3])) {
            return 1;
        }
    }
    return 0;
}
