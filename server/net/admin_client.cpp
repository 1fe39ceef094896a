#include "server/net/admin_client.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/asio/write.hpp>

#include "common/messages.hpp"
#include "common/standard_streams.hpp"
#include "common/wire.hpp"
#include "server/net/admin_endpoint.hpp"

namespace warren::net {

void askServer(const std::string& folder, const std::string& line) {
    asio::io_context io;
    UnixSocket socket{io.get_executor()};
    try {
        withAdminEndpoint(folder, [&socket](const Unix::endpoint& endpoint) { socket.connect(endpoint); });
    } catch (const boost::system::system_error& failure) {
        throw std::runtime_error{
            failure.code() == asio::error::access_denied
                ? fmt::format("this user may not open {}. Run it as the server's user, or with sudo.", folder)
                : fmt::format(
                      "no server is running on {}. Give its folder with --data, before the word admin.",
                      folder)};
    }
    ErrorCode error;
    asio::write(socket, asio::buffer(line + '\n'), error);
    MessageSplitter splitter{kLongestServerMessage};
    for (std::array<char, 1U << 16U> buffer{}; !error;) {
        std::string_view unread{buffer.data(), socket.read_some(asio::buffer(buffer), error)};
        while (const std::optional<std::string_view> bytes = splitter.next(unread)) {
            const ServerMessage message = parseServerMessage(*bytes);
            if (const auto* text = std::get_if<Text>(&message)) {
                writeStandardOutput(text->text);
            } else if (const auto& goodbye = std::get<Goodbye>(message);
                       goodbye.reason != CloseReason::Done) {
                throw std::runtime_error{goodbye.message};
            } else {
                return;
            }
        }
    }
    throw std::runtime_error{line.size() >= kLongestClientMessage
                                 ? "that command is too long"
                                 : "the server stopped before it had answered"};
}

}  // namespace warren::net
