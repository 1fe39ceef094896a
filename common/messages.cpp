#include "common/messages.hpp"

#include "common/wire.hpp"

namespace warren {
namespace {

template <typename Enum>
void writeEnum(WireWriter& wire, Enum value) {
    wire.number(static_cast<std::size_t>(value));
}

template <typename Enum>
Enum readEnum(WireReader& wire, Enum last) {
    return static_cast<Enum>(wire.number(static_cast<std::size_t>(last)));
}

std::string printableLines(std::string_view text) {
    std::string result;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        result.append(printable(text.substr(0, end))).append("\n");
        text.remove_prefix(end + 1);
    }
    return result.append(printable(text));
}

void writeFields(WireWriter& wire, const Hello& hello) {
    writeEnum(wire, hello.display);
    wire.text(hello.name);
    wire.text(hello.opening);
    wire.number(hello.staysAfterwards ? 1 : 0);
}

void readFields(WireReader& wire, Hello& hello) {
    hello = {readEnum(wire, Display::FullScreen), printable(wire.text()), printable(wire.text()),
             wire.number(1) == 1};
}

void writeFields(WireWriter& wire, const KeyPress& press) {
    writeEnum(wire, press.key);
}

void readFields(WireReader& wire, KeyPress& press) {
    press.key = readEnum(wire, Key::End);
}

void writeFields(WireWriter& /*wire*/, const InputEnd& /*end*/) {}

void readFields(WireReader& /*wire*/, InputEnd& /*end*/) {}

void writeFields(WireWriter& wire, const Welcome& welcome) {
    wire.number(welcome.version);
}

void readFields(WireReader& wire, Welcome& welcome) {
    welcome.version = wire.number(SIZE_MAX);
    if (welcome.version != kProtocolVersion) {
        wire.rest();  // Another version may say more here; the caller refuses it by its number.
    }
}

void writeFields(WireWriter& wire, const FrameUpdate& update) {
    wire.text(update.difference);
}

void readFields(WireReader& wire, FrameUpdate& update) {
    update.difference = wire.text();
}

void writeFields(WireWriter& wire, const Text& text) {
    writeEnum(wire, text.channel);
    wire.text(text.text);
}

void readFields(WireReader& wire, Text& text) {
    text = {readEnum(wire, Channel::Tip), printableLines(wire.text())};
}

void writeFields(WireWriter& wire, const Goodbye& goodbye) {
    writeEnum(wire, goodbye.reason);
    wire.text(goodbye.message);
}

void readFields(WireReader& wire, Goodbye& goodbye) {
    goodbye = {readEnum(wire, CloseReason::Stopping), printable(wire.text())};
}

void writeFields(WireWriter& wire, const SeatToken& seat) {
    wire.text(seat.token);
}

void readFields(WireReader& wire, SeatToken& seat) {
    constexpr int kLongestToken = 200;
    seat.token = shortened(wire.text(), kLongestToken);
}

void writeFields(WireWriter& wire, const Remember& remember) {
    wire.text(remember.name);
    wire.text(remember.key);
}

void readFields(WireReader& wire, Remember& remember) {
    constexpr int kLongest = 100;
    remember = {shortened(wire.text(), kLongest), shortened(wire.text(), kLongest)};
    if ((remember.name + remember.key).find(' ') != std::string::npos) {
        throw ProtocolError{"a name or a key with a space"};
    }
}

template <typename Message>
void appendWithLength(std::string& out, const Message& message) {
    // The length is known last. Without room left for it, a large message would be copied to a new buffer.
    constexpr std::size_t kRoomForLength = 4;
    const std::size_t start = out.size();
    out.append(kRoomForLength, '\0');
    WireWriter wire{out};
    wire.number(message.index() + 1);
    std::visit([&](const auto& fields) { writeFields(wire, fields); }, message);
    std::string length;
    WireWriter{length}.number(out.size() - start - kRoomForLength);
    out.replace(start, kRoomForLength, length);
}

template <typename Message, std::size_t Index = 0>
Message readOfType(WireReader& wire, std::size_t type) {
    if constexpr (Index == std::variant_size_v<Message>) {
        throw ProtocolError{"a message of unknown type " + std::to_string(type)};
    } else {
        if (type != Index + 1) {
            return readOfType<Message, Index + 1>(wire, type);
        }
        std::variant_alternative_t<Index, Message> fields;
        readFields(wire, fields);
        wire.expectEnd();
        return fields;
    }
}

}  // namespace

void appendMessage(std::string& out, const ClientMessage& message) {
    appendWithLength(out, message);
}

void appendMessage(std::string& out, const ServerMessage& message) {
    appendWithLength(out, message);
}

ClientMessage parseClientMessage(std::string_view bytes) {
    WireReader wire{bytes};
    return readOfType<ClientMessage>(wire, wire.byte());
}

ServerMessage parseServerMessage(std::string_view bytes) {
    WireReader wire{bytes};
    return readOfType<ServerMessage>(wire, wire.byte());
}

}  // namespace warren
