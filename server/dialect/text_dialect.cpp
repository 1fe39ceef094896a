#include "server/dialect/text_dialect.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/dialect/native_dialect.hpp"
#include "server/dialect/screen_dialect.hpp"

namespace warren::dialect {

TextDialect::TextDialect(session::Session& session, Stream& stream)
    : Dialect{session, stream}, ui_{session, *this, session::LineUi::AtEnd::Disconnect} {
    ui_.start("", false);
}

void TextDialect::consume(std::string_view& input) {
    const char byte = input.front();
    input.remove_prefix(1);
    switch (stream().telnet.feed(byte)) {
        case Telnet::Meaning::Data: consumeData(byte); break;
        case Telnet::Meaning::Command:
        case Telnet::Meaning::WindowSize: break;
        case Telnet::Meaning::Interrupt: ui_.cancelLine(); break;
        case Telnet::Meaning::TimingMark: ui_.remindOfPrompt(); break;
        case Telnet::Meaning::EraseCharacter: ui_.editLine(Key::Backspace); break;
        case Telnet::Meaning::EraseLine: ui_.editLine(Key::CtrlU); break;
        case Telnet::Meaning::EndOfInput: endInput(); break;
        case Telnet::Meaning::Broken:
            close(CloseReason::Dropped, "This server does not take compressed input.");
            break;
    }
}

void TextDialect::consumeData(char byte) {
    stream().lastByte = byte;
    if (stream().firstLineEnd == Stream::FirstLineEnd::NotYet && (byte == '\r' || byte == '\n')) {
        stream().firstLineEnd =
            byte == '\n' ? Stream::FirstLineEnd::BareLineFeed : Stream::FirstLineEnd::Other;
    }
    for (const Key key : stream().keys.feed(byte)) {
        // Telnet and raw terminals pass these on, and their users mean to leave.
        if (key == Key::CtrlC || key == Key::CtrlD) {
            ui_.editLine(Key::CtrlU);
            ui_.endInput();
        } else {
            ui_.press(key);
        }
    }
}

void TextDialect::endInput() {
    for (const Key key : stream().keys.flush()) {
        ui_.press(key);
    }
    ui_.endInput();
}

std::string TextDialect::interruption(std::string_view line) {
    return fmt::format("{0}{1}{0}", lineEnd(), line);
}

void TextDialect::show(const Frame& frame, Footer /*footer*/) {
    appendText(stream().out, frame, lineEnd());
}

void TextDialect::write(Channel /*channel*/, std::string_view text) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        stream().out.append(text.substr(0, end)).append(lineEnd());
        text.remove_prefix(end + 1);
    }
    stream().out += text;
}

void TextDialect::close(CloseReason /*parting*/, std::string_view reason) {
    if (!reason.empty()) {
        write(Channel::Notice, fmt::format("\n{}\n", reason));
    }
    stream().closed = true;
    wake();
}

bool TextDialect::switchesDialect(std::string_view line) {
    const std::string word = lowered(takeWord(line));
    if (word == "screen") {
        handOverTo<ScreenDialect>();
        return true;
    }
    if (word != "protocol") {
        return false;
    }
    if (parseNumber<std::size_t>(line) == kProtocolVersion) {
        handOverTo<NativeDialect>();
    } else {
        // Binary messages may follow, which the lobby could make nothing of.
        close(CloseReason::Refused,
              fmt::format("Unknown protocol version {}: this server speaks protocol {}.", quote(line),
                          kProtocolVersion));
    }
    return true;
}

std::string_view TextDialect::lineEnd() const {
    return stream().firstLineEnd == Stream::FirstLineEnd::BareLineFeed && !stream().telnet.isSpoken()
               ? "\n"
               : "\r\n";
}

}  // namespace warren::dialect
