#include "client/commands/remote.hpp"

#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <tuple>

#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/tcp_link.hpp"
#include "client/visit.hpp"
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

Goodbye visitRemote(const Address& address, const std::string& passwordFile,
                    const std::function<Goodbye(const Dialler&)>& visit) {
    std::string password = passwordFile.empty() ? "" : game::readPasswordFile(passwordFile);
    try {
        return visit([&](std::chrono::seconds patience) { return openTcpLink(address, patience); });
    } catch (const PasswordWanted& refusal) {
        password = password.empty() ? askForPassword(address) : password;
        if (password.find_first_not_of(" \t") == std::string::npos) {
            throw LinkError{std::string{refusal.what()} +
                            " Ask its host, and give it with --password-file FILE."};
        }
    }
    return visit([&](std::chrono::seconds patience) {
        std::unique_ptr<Link> link = openTcpLink(address, patience);
        link->send(password + '\n');
        return link;
    });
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
    Goodbye goodbye = visitRemote(address, options.passwordFile, [&](const Dialler& dial) {
        return visit(*dial(kUsualPatience), hello, PrintController::Stdin::Owned, dial);
    });
    if (goodbye.reason == CloseReason::Refused && hello.opening.starts_with("play ")) {
        goodbye.message += " (For the lobby: warren connect " + describe(address) + " --print)";
    }
    return conclude(goodbye);
}

}  // namespace warren::client
