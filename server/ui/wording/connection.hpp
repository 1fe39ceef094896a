// What a client is told about its connection.

#pragma once

#include <string_view>

namespace warren::ui {

constexpr std::string_view kGoodbye = "Goodbye.";
constexpr std::string_view kReplaced = "Your seat has been resumed from another connection.";
constexpr std::string_view kIdleTooLong = "You were idle in the lobby for too long. Come back any time.";
constexpr std::string_view kNoPasswordInTime = "No password came in time.";
constexpr std::string_view kShuttingDown = "The server is shutting down.";
constexpr std::string_view kNoCompression = "This server does not take compressed input.";
constexpr std::string_view kStillHere = "[Warren is here]";
constexpr std::string_view kCutShort =
    "The client broke the protocol: it stopped in the middle of a message.";
constexpr std::string_view kLineModeAdvice =
    "Do keys work only after Enter? Type  text  and Enter to go back, or reconnect:";

// These are formats.
constexpr std::string_view kTurnedAway = "{} cannot take you.\r\n{}\r\n";
constexpr std::string_view kSavingDelayed = "{} Play goes on as soon as it can.";
constexpr std::string_view kBrokeProtocol = "The client broke the protocol: it sent {}.";
constexpr std::string_view kUnknownProtocol = "Unknown protocol version {}: this server speaks protocol {}.";

}  // namespace warren::ui
