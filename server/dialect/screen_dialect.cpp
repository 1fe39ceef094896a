#include "server/dialect/screen_dialect.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/dialect/text_dialect.hpp"

namespace warren::dialect {
namespace {

constexpr Size kUsualSize{24, 80};
constexpr Key kRedrawKey = keyOf('\f');
constexpr std::string_view kWayBack = "text\n";

std::vector<Line> lineModeAdvice(const session::Origin& origin) {
    return {lineOf("Do keys work only after Enter? Type  text  and Enter to go back, or reconnect:",
                   Style::Reverse),
            lineOf(fmt::format("stty raw -echo; nc {} {}; stty sane", origin.server.host, origin.server.port),
                   Style::Reverse)};
}

}  // namespace

ScreenDialect::ScreenDialect(session::Session& session, Stream& stream)
    : Dialect{session, stream},
      ui_{session, *this},
      keyPause_{session.hub().alarms(),
                [this] {
                    press(this->stream().keys.flush());
                    wake();
                }},
      lineModeSuspected_{stream.firstLineEnd == Stream::FirstLineEnd::BareLineFeed &&
                         !stream.telnet.isSpoken()} {
    // The telnet bytes go onto the alternate screen, where what a netcat shows of them is wiped.
    ScreenPainter::enter(stream.out);
    stream.telnet.setCharacterMode(true);
    painter_.clear(stream.out);
    ui_.start("", false);
}

void ScreenDialect::consume(std::string_view& input) {
    // Only a terminal in line mode can send a whole word at once.
    if (lineModeSuspected_ && stream().lastByte == '\n' &&
        lowered(input.substr(0, kWayBack.size())) == kWayBack) {
        input.remove_prefix(kWayBack.size());
        switchesDialect("text");
        return;
    }
    const char byte = input.front();
    input.remove_prefix(1);
    switch (stream().telnet.feed(byte)) {
        case Telnet::Meaning::Data: consumeData(byte, input.empty()); return;
        case Telnet::Meaning::WindowSize: repaint(); break;
        case Telnet::Meaning::Interrupt:
        case Telnet::Meaning::EndOfInput:
        case Telnet::Meaning::Broken: endInput(); break;
        default: break;
    }
    trustCharacterMode();
}

void ScreenDialect::consumeData(char byte, bool endsRead) {
    stream().lastByte = byte;
    if (lineModeSuspected_ && byte == '\n') {
        repaint();  // The terminal's own echo has written on the screen.
    } else if (endsRead) {
        trustCharacterMode();
    }
    if (keyOf(byte) == kRedrawKey) {
        repaint();
        return;
    }
    press(stream().keys.feed(byte));
    if (stream().keys.midKey()) {
        keyPause_.setFor(session().hub().now() + KeyDecoder::kLongestPause);
    } else {
        keyPause_.cancel();
    }
}

void ScreenDialect::press(const DecodedKeys& keys) {
    for (const Key key : keys) {
        if (key == Key::CtrlC || key == Key::CtrlD) {
            endInput();
        } else {
            ui_.press(key);
        }
    }
}

std::string ScreenDialect::interruption(std::string_view line) {
    repaint();
    return ScreenPainter::banner(line);
}

void ScreenDialect::show(const Frame& frame, Footer footer) {
    if (std::exchange(needsClearing_, false)) {
        painter_.clear(stream().out);
    }
    painter_.paint(stream().out, frame, footer, stream().telnet.windowSize().value_or(kUsualSize),
                   lineModeSuspected_ ? lineModeAdvice(session().origin()) : std::vector<Line>{});
}

void ScreenDialect::close(CloseReason /*parting*/, std::string_view reason) {
    if (!std::exchange(stream().closed, true)) {
        restoreTerminal();
        stream().out.append(reason.empty() ? "Goodbye." : reason).append("\r\n");
        wake();
    }
}

bool ScreenDialect::switchesDialect(std::string_view /*line*/) {
    restoreTerminal();
    handOverTo<TextDialect>();
    return true;
}

void ScreenDialect::trustCharacterMode() {
    if (std::exchange(lineModeSuspected_, false)) {
        repaint();
    }
}

void ScreenDialect::repaint() {
    needsClearing_ = true;
    ui_.invalidate();
}

void ScreenDialect::restoreTerminal() {
    stream().telnet.setCharacterMode(false);
    ScreenPainter::leave(stream().out);
}

}  // namespace warren::dialect
