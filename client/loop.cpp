#include "client/loop.hpp"

#include "common/frame_difference.hpp"

namespace warren::client {
namespace {

std::optional<Goodbye> showArrivals(Conversation& server, Memory& memory, View& view) {
    try {
        while (std::optional<ServerMessage> message = server.next()) {
            if (const auto* update = std::get_if<FrameUpdate>(&*message)) {
                applyDifference(memory.frame, update->difference);
                view.show(memory.frame);
            } else if (const auto* text = std::get_if<Text>(&*message)) {
                view.write(*text);
            } else if (const auto* seat = std::get_if<SeatToken>(&*message)) {
                memory.token = seat->token;
            } else if (const auto* login = std::get_if<Remember>(&*message)) {
                if (!memory.keepLogin) {
                    throw ProtocolError{"a login that nobody asked for"};
                }
                memory.credentials.remembered = memory.keepLogin(*login);
            } else if (const auto* goodbye = std::get_if<Goodbye>(&*message)) {
                if (goodbye->reason == CloseReason::Stopping && !memory.token.empty()) {
                    throw LinkLost{goodbye->message};
                }
                return *goodbye;
            } else {
                throw ProtocolError{"a second Welcome"};
            }
        }
    } catch (const ProtocolError& error) {
        view.flush();
        throw server.brokenBy(error);
    }
    return std::nullopt;
}

}  // namespace

Goodbye runLoop(Conversation& server, Memory& memory, View& view, Controller& controller) {
    bool inputEnded = false;
    for (;;) {
        const bool arrived = server.fetch();
        const std::optional<Goodbye> goodbye = showArrivals(server, memory, view);
        view.flush();
        if (goodbye) {
            return *goodbye;
        }

        Poller poller;
        server.link().prepare(poller);
        if (arrived) {
            poller.wakeAfter({});
        }
        controller.prepare(poller, !inputEnded && !arrived && !server.link().isBehind());
        poller.wait();

        const Input input = controller.read(poller);
        for (const Key key : input.keys) {
            server.send(KeyPress{key});
        }
        if (input.ended) {
            inputEnded = true;
            server.send(InputEnd{});
        }
    }
}

}  // namespace warren::client
