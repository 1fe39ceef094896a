#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/dialect/dialect.hpp"
#include "server/ui/line/line_ui.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::dialect {
namespace {

bool asksForJson(std::string_view line) {
    return lowered(takeWord(line)) == "json" && trim(line) == "1";
}

/// Plain lines, for netcat, telnet and scripts.
class TextDialect final : public Dialect {
public:
    TextDialect(app::Visitor& visitor, Stream& stream)
        : Dialect{visitor, stream},
          marksChannels_{stream.introduction && stream.introduction->marksChannels()},
          ui_{visitor, *this, marksChannels_ ? ui::LineUi::AtEnd::Quit : ui::LineUi::AtEnd::Disconnect} {
        stream.keys.setMode(KeyDecoder::Mode::Lines);
        if (visitor.isAdmitted() && asksForJson(stream.opening())) {
            stream.next = DialectKind::Json;
        } else {
            ui_.start(visitor.isAdmitted() ? stream.opening() : "", false);
        }
    }

    void consume(std::string_view& input) override {
        const char byte = input.front();
        input.remove_prefix(1);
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

    void handle(Signal signal) override {
        switch (signal) {
            case Signal::Negotiation: completePrompt(); break;
            case Signal::Interrupt: ui_.cancelLine(); break;
            case Signal::TimingMark: ui_.remindOfPrompt(); break;
            case Signal::EraseCharacter: ui_.editLine(Key::Backspace); break;
            case Signal::EraseLine: ui_.editLine(Key::CtrlU); break;
            case Signal::EndOfInput: endInput(); break;
            case Signal::Broken: close(CloseReason::Dropped, ui::kNoCompression); break;
            default: break;
        }
    }

    void endInput() override {
        for (const Key key : stream().keys.flush()) {
            ui_.press(key);
        }
        ui_.endInput();
    }

    [[nodiscard]] ui::Ui* ui() override { return &ui_; }

    [[nodiscard]] std::string interruption(std::string_view line) override {
        return marksChannels_ ? fmt::format("{}{}\n", kMarkOfNotice, line)
                              : fmt::format("{0}{1}{0}", lineEnd(), line);
    }

    void show(const Frame& frame, Footer /*footer*/) override {
        mark(Channel::Output);
        appendText(stream().out, frame, lineEnd());
    }

    void write(Channel channel, std::string_view text) override {
        mark(channel);
        promptUnmarked_ = false;
        for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
            stream().out.append(text.substr(0, end)).append(lineEnd());
            text.remove_prefix(end + 1);
        }
        stream().out += text;
    }

    void prompt(std::string_view text, bool isSecret) override {
        write(Channel::Output, text);
        promptUnmarked_ = true;
        wantsSecret_ = isSecret;
        completePrompt();
    }

    void endSecret() override {
        if (restoreEcho() || hasWindow()) {
            stream().out += lineEnd();
        } else if (stream().lastByte == '\r' && !stream().introduction) {
            // Most telnets give themselves away only by this line end, when the secret is on screen already.
            stream().out.append("\x1b[A\r\x1b[J").append(kPasswordPrompt).append(lineEnd());
        }
    }

    void close(CloseReason reason, std::string_view message) override {
        restoreEcho();
        // The end of input adds nothing to a transcript, or to what a script reads.
        const bool isFarewell =
            !message.empty() || (visitor().solo() == nullptr && !stream().looksLikePipe());
        std::string farewell =
            isFarewell && ui::keepsSeat(visitor(), reason) ? ui::wayBackOf(visitor()) + '\n' : "";
        // The reason comes last, where scripts look for it.
        if (!message.empty()) {
            farewell.append(message).append("\n");
        }
        if (!farewell.empty()) {
            write(Channel::Notice, marksChannels_ ? farewell : '\n' + farewell);
        }
        stream().close(reason);
        wake();
    }

    bool handsOver() override {
        if (stream().introduction) {
            stream().next = hasWindow() ? DialectKind::Screen : DialectKind::Text;
        }
        return stream().next.has_value();
    }

    [[nodiscard]] bool hasChannels() const override { return marksChannels_; }
    [[nodiscard]] bool offersScreen() const override { return !stream().introduction; }

    bool takesLine(std::string_view line) override {
        if (takeWord(line) != kClientRemembers) {
            return false;
        }
        stream().remembered = std::make_unique<const std::string>(line);
        return true;
    }

    bool switchesDialect(std::string_view line) override {
        if (asksForJson(line) && !marksChannels_) {
            stream().out += lineEnd();
            stream().next = DialectKind::Json;
            return true;
        }
        const std::string word = lowered(takeWord(line));
        if (word == "screen" && offersScreen()) {
            stream().next = DialectKind::Screen;
            return true;
        }
        if (word != "protocol" || marksChannels_) {
            return false;
        }
        if (parseNumber<std::size_t>(line) == kProtocolVersion) {
            stream().next = DialectKind::Native;
        } else if (line == kPageProtocol) {
            stream().next = DialectKind::Page;
        } else {
            // Binary messages may follow, which the lobby could make nothing of.
            close(CloseReason::Refused, fmt::format(ui::kUnknownProtocol, quote(line), kProtocolVersion));
        }
        return true;
    }

private:
    [[nodiscard]] bool hasWindow() const { return stream().introduction && stream().introduction->window; }

    // Asking for the password is no part of the output.
    void mark(Channel channel) {
        if (marksChannels_) {
            stream().out +=
                channel == Channel::Output && visitor().isAdmitted() ? kMarkOfOutput : kMarkOfNotice;
        }
    }

    [[nodiscard]] std::string_view lineEnd() const { return stream().looksLikePipe() ? "\n" : "\r\n"; }

    /// Called again at each negotiation, since the first prompt goes out before the client has said anything.
    void completePrompt() {
        std::optional<Telnet>& telnet = stream().telnet;
        if (!telnet || !telnet->hasNegotiated()) {
            return;
        }
        if (wantsSecret_ && !std::exchange(hidesEcho_, true)) {
            telnet->setHidden(true);
        }
        promptUnmarked_ = promptUnmarked_ && !telnet->markPrompt();
    }

    /// False if the echo was never off.
    bool restoreEcho() {
        std::optional<Telnet>& telnet = stream().telnet;
        wantsSecret_ = false;
        if (!telnet || !std::exchange(hidesEcho_, false)) {
            return false;
        }
        telnet->setHidden(false);
        return true;
    }

    bool marksChannels_;
    bool promptUnmarked_ = false;
    bool wantsSecret_ = false;
    bool hidesEcho_ = false;
    ui::LineUi ui_;
};

}  // namespace

std::unique_ptr<Dialect> makeTextDialect(app::Visitor& visitor, Stream& stream) {
    return std::make_unique<TextDialect>(visitor, stream);
}

}  // namespace warren::dialect
