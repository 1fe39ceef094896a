#include "server/dialect/screen_dialect.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/ui/wording/connection.hpp"

namespace warren::dialect {
namespace {

constexpr Size kUsualSize{24, 80};
constexpr Key kRedrawKey = keyOf('\f');
constexpr std::string_view kWayBack = "text\n";

std::vector<Line> lineModeAdvice(const app::Origin& origin) {
    return {lineOf(std::string{ui::kLineModeAdvice}, Style::Reverse),
            lineOf(fmt::format("stty raw -echo; nc {} {}; stty sane", origin.server.host, origin.server.port),
                   Style::Reverse)};
}

}  // namespace

ScreenDialect::ScreenDialect(app::Visitor& visitor, Stream& stream)
    : Dialect{visitor, stream},
      ui_{visitor, *this},
      keyPause_{visitor.alarms(),
                [this] {
                    press(this->stream().keys.flush());
                    wake();
                }},
      lineModeSuspected_{stream.looksLikePipe()} {
    // The telnet bytes go onto the alternate screen, where what a netcat shows of them is wiped.
    ScreenPainter::enter(stream.out);
    setCharacterMode(true);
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
    stream().lastByte = byte;
    if (lineModeSuspected_ && byte == '\n') {
        repaint();  // The terminal's own echo has written on the screen.
    } else if (input.empty()) {
        trustCharacterMode();
    }
    if (keyOf(byte) == kRedrawKey) {
        repaint();
        return;
    }
    press(stream().keys.feed(byte));
    if (stream().keys.midKey()) {
        keyPause_.setFor(visitor().alarms().now() + KeyDecoder::kLongestPause);
    } else {
        keyPause_.cancel();
    }
}

void ScreenDialect::handle(Signal signal) {
    switch (signal) {
        case Signal::WindowSize: repaint(); break;
        case Signal::Interrupt:
        case Signal::EndOfInput:
        case Signal::Broken: endInput(); break;
        default: break;
    }
    trustCharacterMode();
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
    const std::optional<Telnet>& telnet = stream().telnet;
    painter_.paint(stream().out, frame, footer,
                   telnet ? telnet->windowSize().value_or(kUsualSize) : kUsualSize,
                   lineModeSuspected_ ? lineModeAdvice(visitor().origin()) : std::vector<Line>{});
}

void ScreenDialect::close(CloseReason /*reason*/, std::string_view message) {
    if (!std::exchange(stream().closed, true)) {
        restoreTerminal();
        stream().out.append(message.empty() ? ui::kGoodbye : message).append("\r\n");
        wake();
    }
}

bool ScreenDialect::switchesDialect(std::string_view /*line*/) {
    restoreTerminal();
    stream().next = DialectKind::Text;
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

void ScreenDialect::setCharacterMode(bool wanted) {
    if (std::optional<Telnet>& telnet = stream().telnet) {
        telnet->setCharacterMode(wanted);
    }
}

void ScreenDialect::restoreTerminal() {
    setCharacterMode(false);
    ScreenPainter::leave(stream().out);
}

}  // namespace warren::dialect
