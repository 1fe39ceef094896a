#include "client/commands/remote.hpp"

#include <fmt/core.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <tuple>

#include "client/commands/commands.hpp"
#include "client/commands/login_file.hpp"
#include "client/commands/support.hpp"
#include "client/link/tcp_link.hpp"
#include "client/visit.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/small_files.hpp"

namespace warren::client {
namespace {

constexpr char kInterruptByte = '\x03';

// Ctrl-C ends the line instead of the process, so that the echo can be put back first.
std::string askForPassword(const Address& address) {
    termios usual{};
    if (tcgetattr(STDIN_FILENO, &usual) != 0) {
        return "";
    }
    termios quiet = usual;
    quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ISIG);
    quiet.c_cc[VEOL] = kInterruptByte;
    tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
    std::cerr << "Password for " << describe(address) << ": ";
    std::string line(1000, '\0');
    line.resize(static_cast<std::size_t>(std::max<ssize_t>(0, read(STDIN_FILENO, line.data(), line.size()))));
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    std::cerr << '\n';
    if (line.ends_with(kInterruptByte)) {
        std::ignore = std::raise(SIGINT);
    }
    return printable(line.substr(0, line.find_first_of("\r\n")));
}

}  // namespace

// People keep the key alone, or with the lines that gave it to them, or with a note.
std::string keyInFile(const std::string& path) {
    const std::string text = join(game::readNoticeFile(path), " ");
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::string_view word = takeWord(rest);
            word.size() == kLoginKeyLength &&
            std::ranges::all_of(word, [](unsigned char byte) { return std::isalnum(byte) != 0; })) {
            return std::string{word};
        }
    }
    throw std::invalid_argument{fmt::format(
        "{} holds no key: a word of {} letters and digits, as 'claim' printed it", path, kLoginKeyLength)};
}

Goodbye visitRemote(const Address& address, const std::string& passwordFile,
                    const std::function<Goodbye(const std::string& password)>& visit) {
    std::string password = passwordFile.empty() ? "" : game::readPasswordFile(passwordFile);
    try {
        return visit("");
    } catch (const PasswordWanted& refusal) {
        password = password.empty() ? askForPassword(address) : password;
        if (password.find_first_not_of(" \t") == std::string::npos) {
            throw LinkError{std::string{refusal.what()} +
                            " Ask its host, and give it with --password-file FILE."};
        }
    }
    return visit(password);
}

ExitStatus connect(const ConnectOptions& options) {
    Address address = parseAddress(options.address);
    if (!options.port.empty()) {
        address.port = parseAddress("host:" + options.port).port;
    }
    const Hello hello{
        .display = chooseDisplay(options.print),
        .name = options.name,
        .opening = options.opening,
    };
    Memory memory;
    std::optional<LoginFile> logins;
    if (!options.loginFile.empty()) {
        memory.credentials.key = keyInFile(options.loginFile);
    } else if (hello.display == Display::FullScreen) {
        memory.credentials.remembered = logins.emplace(describe(address), options.name).current();
        memory.keepLogin = [&logins](const Remember& login) {
            logins->keep(login);
            return logins->current();
        };
    }
    // However the visit ends, and once the terminal is as it was.
    const std::unique_ptr<const LoginFile, void (*)(const LoginFile*)> warning{
        logins ? &*logins : nullptr, [](const LoginFile* file) {
            if (!file->problem().empty()) {
                std::cerr << "warren: " << printable(file->problem()) << '\n';
            }
        }};
    const Dialler dial = [&address](std::chrono::seconds patience) { return openTcpLink(address, patience); };
    Goodbye goodbye = visitRemote(address, options.passwordFile, [&](const std::string& password) {
        memory.credentials.password = password;
        return visit(*dial(kUsualPatience), hello, PrintController::Stdin::Owned, dial, memory);
    });
    if (goodbye.reason == CloseReason::Refused && hello.opening.starts_with("play ")) {
        goodbye.message += " (For the lobby: warren connect " + describe(address) + " --print)";
    }
    return conclude(goodbye);
}

}  // namespace warren::client
