#include "server/dialect/text_dialect.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/dialect/native_dialect.hpp"

namespace warren::dialect {

TextDialect::TextDialect(session::Session& session, Outbox& outbox)
    : session_{&session},
      outbox_{&outbox},
      telnet_{outbox.bytes},
      ui_{session, *this, session::LineUi::AtEnd::Disconnect} {
    ui_.start("");
}

void TextDialect::consume(std::string_view& input) {
    const char byte = input.front();
    input.remove_prefix(1);
    switch (telnet_.feed(byte)) {
        case Telnet::Meaning::Data: consumeData(byte); break;
        case Telnet::Meaning::Command: break;
        case Telnet::Meaning::Interrupt: ui_.cancelLine(); break;
        case Telnet::Meaning::TimingMark: ui_.remindOfPrompt(); break;
        case Telnet::Meaning::EraseCharacter: ui_.editLine(Key::Backspace); break;
        case Telnet::Meaning::EraseLine: ui_.editLine(Key::CtrlU); break;
        case Telnet::Meaning::EndOfInput: endInput(); break;
        case Telnet::Meaning::Broken:
            close(Parting::Dropped, "This server does not take compressed input.");
            break;
    }
}

void TextDialect::consumeData(char byte) {
    lastByte_ = byte;
    if (firstLineEnd_ == FirstLineEnd::NotYet && (byte == '\r' || byte == '\n')) {
        firstLineEnd_ = byte == '\n' ? FirstLineEnd::BareLineFeed : FirstLineEnd::Other;
    }
    for (const Key key : keys_.feed(byte)) {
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
    for (const Key key : keys_.flush()) {
        ui_.press(key);
    }
    ui_.endInput();
}

void TextDialect::show(const Frame& frame) {
    appendText(outbox_->bytes, frame, lineEnd());
}

void TextDialect::write(Channel /*channel*/, std::string_view text) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        outbox_->bytes.append(text.substr(0, end)).append(lineEnd());
        text.remove_prefix(end + 1);
    }
    outbox_->bytes += text;
}

void TextDialect::close(Parting /*parting*/, std::string_view reason) {
    if (!reason.empty()) {
        write(Channel::Notice, fmt::format("\n{}\n", reason));
    }
    outbox_->closed = true;
}

bool TextDialect::switchesDialect(std::string_view line) {
    if (lowered(takeWord(line)) != "protocol") {
        return false;
    }
    if (parseNumber<std::size_t>(line) == kProtocolVersion) {
        successor_ = std::make_unique<NativeDialect>(*session_, *outbox_, lastByte_ == '\r');
    } else {
        // Binary messages may follow, which the lobby could make nothing of.
        close(Parting::Refused, fmt::format("Unknown protocol version {}: this server speaks protocol {}.",
                                            quote(line), kProtocolVersion));
    }
    return true;
}

std::string_view TextDialect::lineEnd() const {
    return firstLineEnd_ == FirstLineEnd::BareLineFeed && !telnet_.isSpoken() ? "\n" : "\r\n";
}

}  // namespace warren::dialect
