#include <fmt/core.h>

#include <iostream>

#include "client/bots/json_conversation.hpp"
#include "client/commands/commands.hpp"
#include "client/commands/login_file.hpp"
#include "client/commands/remote.hpp"
#include "client/link/tcp_link.hpp"
#include "common/standard_streams.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"

namespace warren::client {
namespace {

std::string keyFor(const PublishOptions& options, const Address& address) {
    std::string key = options.loginFile.empty() ? LoginFile{describe(address), ""}.current().key
                                                : keyInFile(options.loginFile);
    if (key.empty()) {
        throw std::invalid_argument{
            fmt::format("publishing needs a claimed name. Claim one in 'warren connect {}', or give its key "
                        "with --login-file FILE.",
                        describe(address))};
    }
    return key;
}

JsonLine replyTo(JsonConversation& server, const ui::json::Object& request) {
    JsonLine reply = server.ask(request);
    if (const std::string_view why = reply.stringAt("/error/message"); !why.empty()) {
        const std::string_view code = reply.stringAt("/error/code");
        throw std::runtime_error{code == "bad_request" ? "that server is too old for publishing."
                                                       : std::string{why}};
    }
    return reply;
}

// In whole lines, so that no character is cut.
void upload(JsonConversation& server, const std::string& path, std::string_view text) {
    constexpr std::size_t kShortestPiece = 2000;
    while (!text.empty()) {
        const std::string_view piece =
            text.substr(0, std::min(text.find('\n', kShortestPiece), text.size() - 1) + 1);
        replyTo(server, {{"file", path}, {"text", piece}});
        text.remove_prefix(piece.size());
    }
}

}  // namespace

// What is sent is the game in its standard form, which has none of this machine's paths and no comment but
// the headings.
ExitStatus publish(const PublishOptions& options) {
    if (options.gameName.find_first_of(" \t") != std::string::npos) {
        throw std::invalid_argument{"--as: a game's name has no spaces"};
    }
    if (options.server.find("://") != std::string::npos) {
        throw std::invalid_argument{
            "--to: give the HOST[:PORT] that 'warren connect' takes, and not the page's link"};
    }
    const game::Files files = game::loadGame(options.file)->files();
    const Address address = parseAddress(options.server);
    const std::string key = keyFor(options, address);
    std::ignore = visitRemote(address, options.passwordFile, [&](const std::string& password) {
        const std::unique_ptr<Link> link = openTcpLink(address, kUsualPatience);
        JsonConversation server{*link, password};
        replyTo(server, {{"do", "login " + key}});
        for (const auto& [path, text] : files) {
            upload(server, path, text);
        }
        const JsonLine reply = replyTo(server, {{"do", fmt::format("publish {}{}{}", options.gameName,
                                                                   options.isUnlisted ? " unlisted" : "",
                                                                   options.isListed ? " listed" : "")}});
        writeStandardOutput(printable(reply.stringAt("/publication/name")) + '\n');
        if (const std::string_view page = reply.stringAt("/publication/link"); !page.empty()) {
            std::cerr << "Friends open: " << printable(page) << '\n';
        }
        return Goodbye{};
    });
    return ExitStatus::Done;
}

}  // namespace warren::client
