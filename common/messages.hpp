#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "common/key.hpp"

// The native protocol's messages, as docs/protocol.md describes them. A message's type on the wire is its
// place in its variant, from 1, so new messages and new enumerators go at the end.

namespace warren {

constexpr std::uint16_t kDefaultPort = 7420;
constexpr std::size_t kProtocolVersion = 1;
/// How every server's text begins, so that a client can tell it has reached one.
constexpr std::string_view kGreetingStart = "Warren";
/// Ends the greeting of a server that has a password. The client's next line is taken for it.
constexpr std::string_view kPasswordPrompt = "Password: ";
constexpr std::string_view kLobbyPrompt = "warren> ";
/// Starts a line, before `protocol`, by which a client asks for `Remember` and gives what it has remembered.
constexpr std::string_view kClientRemembers = "client-remembers";
/// Starts the answer to a `login` that has worked.
constexpr std::string_view kYouAre = "You are ";
/// In letters and digits, which hold 86 bits.
constexpr std::size_t kLoginKeyLength = 20;

/// Ends the server's text and starts its messages.
constexpr char kStartOfMessages = '\0';
constexpr std::size_t kLongestClientMessage = 4096;
constexpr std::size_t kLongestServerMessage = std::size_t{4} << 20U;

enum class Display : std::uint8_t { Print, FullScreen };

struct Hello {
    Display display = Display::Print;
    /// Empty for a guest.
    std::string name;
    /// A lobby command such as "play demo". With one, the visit ends on leaving that room.
    std::string opening;
    /// Unless this is set: then the lobby follows.
    bool staysAfterwards = false;

    friend bool operator==(const Hello&, const Hello&) = default;
};

struct KeyPress {
    Key key = Key::Unknown;

    friend bool operator==(const KeyPress&, const KeyPress&) = default;
};

struct InputEnd {
    friend bool operator==(const InputEnd&, const InputEnd&) = default;
};

using ClientMessage = std::variant<Hello, KeyPress, InputEnd>;

struct Welcome {
    std::size_t version = kProtocolVersion;

    friend bool operator==(const Welcome&, const Welcome&) = default;
};

struct FrameUpdate {
    std::string difference;

    friend bool operator==(const FrameUpdate&, const FrameUpdate&) = default;
};

enum class Channel : std::uint8_t {
    /// The transcript and the lobby.
    Output,
    /// Said in a game, but no part of its transcript.
    Notice,
    /// A notice that is of no use to a script.
    Tip,
};

struct Text {
    Channel channel = Channel::Output;
    std::string text;

    friend bool operator==(const Text&, const Text&) = default;
};

enum class CloseReason : std::uint8_t {
    Done,
    /// The server cannot do what `Hello` asked.
    Refused,
    /// The server ended the visit: another took the seat, or it could not understand the client.
    Dropped,
    /// The server is stopping, or cannot reach its store. Seats are saved, and can be resumed once it is
    /// back.
    Stopping,
};

struct Goodbye {
    CloseReason reason = CloseReason::Done;
    std::string message;

    friend bool operator==(const Goodbye&, const Goodbye&) = default;
};

/// What `resume` needs to bring this client back to its room; empty once it has none.
struct SeatToken {
    std::string token;

    friend bool operator==(const SeatToken&, const SeatToken&) = default;
};

/// Whom to be at the next visit. Only for a client that has sent `kClientRemembers`.
struct Remember {
    /// Empty to forget the present name and its key.
    std::string name;
    /// Empty to keep any that the client has for that name.
    std::string key;

    friend bool operator==(const Remember&, const Remember&) = default;
};

using ServerMessage = std::variant<Welcome, FrameUpdate, Text, Goodbye, SeatToken, Remember>;

/// Appends the message with its length before it.
void appendMessage(std::string& out, const ClientMessage& message);
void appendMessage(std::string& out, const ServerMessage& message);

/// These take a message without its length, and throw `ProtocolError`. Texts come out printable.
[[nodiscard]] ClientMessage parseClientMessage(std::string_view bytes);
[[nodiscard]] ServerMessage parseServerMessage(std::string_view bytes);

}  // namespace warren
