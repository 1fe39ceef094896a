#include "client/commands/remote.hpp"

#include <unistd.h>

#include "client/link/tcp_link.hpp"
#include "server/game/file/small_files.hpp"

namespace warren::client {
namespace {

std::string askForPassword(const Address& address) {
    const std::string prompt = "Password for " + describe(address) + ": ";
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started.
    const char* typed = isatty(STDIN_FILENO) != 0 ? getpass(prompt.c_str()) : nullptr;
    return typed == nullptr ? "" : typed;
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

}  // namespace warren::client
