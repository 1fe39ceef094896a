#pragma once

#include <string>
#include <string_view>

#include "common/frame.hpp"

// Each target takes any bytes, and aborts or throws where they break a promise.

namespace warren::fuzz {

/// A form feed starts another file, whose name is on the rest of that line.
void gameFile(std::string_view input);
void picture(std::string_view input);
void runFile(std::string_view input);

/// What a client sends, in each dialect. dialects.cpp explains the bytes that direct the scene.
void textDialect(std::string_view input);
void screenDialect(std::string_view input);
void clientMessages(std::string_view input);
void pageMessages(std::string_view input);
void jsonDialect(std::string_view input);
/// One line of that, with no server, which is far quicker.
void jsonRequest(std::string_view input);
/// A line with the user's name, one with the command, and then the keys.
void sshSession(std::string_view input);

/// What comes to the web port.
void httpRequest(std::string_view input);

/// All that a server sends to the `warren` client.
void serverMessages(std::string_view input);

void require(bool holds, std::string_view promise);
/// Line ends are allowed.
void requirePrintable(std::string_view text);
void requirePrintable(const Frame& frame);

}  // namespace warren::fuzz
