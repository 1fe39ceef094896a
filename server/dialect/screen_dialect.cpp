#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/dialect/dialect.hpp"
#include "server/dialect/screen_painter.hpp"
#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::dialect {
namespace {

constexpr Size kUsualSize{24, 80};
constexpr std::string_view kWayBack = "text\n";

std::vector<Line> lineModeAdvice(const app::Origin& origin) {
    return {lineOf(std::string{ui::kLineModeAdvice}, Style::Reverse),
            lineOf(fmt::format("stty raw -echo; nc {} {}; stty sane", origin.server.host, origin.server.port),
                   Style::Reverse)};
}

/// The curses client's menus and game, drawn by the server for telnet, or for netcat in a raw terminal.
class ScreenDialect final : public Dialect {
public:
    ScreenDialect(app::Visitor& visitor, Stream& stream)
        : Dialect{visitor, stream},
          ui_{visitor, *this},
          keyPause_{visitor.alarms(),
                    [this] {
                        hasPaused_ = true;
                        wake();
                    }},
          lineModeSuspected_{stream.looksLikePipe()} {
        stream.keys.setMode(KeyDecoder::Mode::FullScreen);
        // The telnet bytes go onto the alternate screen, where what a netcat shows of them is wiped.
        ScreenPainter::enter(stream.out);
        setCharacterMode(true);
        painter_.clear(stream.out);
        ui_.start(stream.opening(), false);
    }

    void consume(std::string_view& input) override {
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
        press(stream().keys.feed(byte));
        keyPause_.cancel();
        hasPaused_ = false;
    }

    // Only time spent listening counts as a pause: while the server is not reading, the rest may be on its
    // way.
    void awaitInput() override {
        if (stream().keys.midKey() && !keyPause_.isSet() && !hasPaused_) {
            keyPause_.setFor(visitor().alarms().now() + stream().keys.patience());
        }
    }

    void noteSilence() override {
        if (std::exchange(hasPaused_, false)) {
            press(stream().keys.flush());
        }
    }

    void handle(Signal signal) override {
        switch (signal) {
            case Signal::WindowSize: repaint(); break;
            case Signal::Interrupt:
            case Signal::EndOfInput:
            case Signal::Broken: endInput(); break;
            default: break;
        }
        trustCharacterMode();
    }

    void endInput() override { ui_.endInput(); }
    [[nodiscard]] ui::Ui* ui() override { return &ui_; }

    [[nodiscard]] std::string interruption(std::string_view line) override {
        repaint();
        return ScreenPainter::banner(line);
    }

    void show(const Frame& frame, Footer footer) override {
        if (std::exchange(needsClearing_, false)) {
            painter_.clear(stream().out);
        }
        if (!painter_.paint(stream().out, frame, footer, windowSize(),
                            lineModeSuspected_ ? lineModeAdvice(visitor().origin()) : std::vector<Line>{})) {
            ui_.invalidate();
            stream().hasMoreToDraw = true;
        }
    }

    /// On a full screen, all that is said is in the frames.
    void write(Channel /*channel*/, std::string_view /*text*/) override {}

    void close(CloseReason reason, std::string_view message) override {
        if (stream().close(reason)) {
            restoreTerminal();
            stream().out.append(message.empty() ? ui::kGoodbye : message).append("\r\n");
            if (ui::keepsSeat(visitor(), reason)) {
                stream().out.append(ui::wayBackOf(visitor())).append("\r\n");
            }
            if (const std::string advice = stream().introduction ? ui::sshAdviceAfter(visitor(), reason) : "";
                !advice.empty()) {
                stream().out.append(advice).append("\r\n");
            }
            wake();
        }
    }

    /// SSH's terminal echoes nothing, so lines could not be typed there.
    [[nodiscard]] bool offersText() const override { return !stream().introduction; }

    bool switchesDialect(std::string_view /*line*/) override {
        restoreTerminal();
        stream().next = DialectKind::Text;
        return true;
    }

private:
    [[nodiscard]] Size windowSize() const {
        if (const std::optional<Telnet>& telnet = stream().telnet) {
            return telnet->windowSize().value_or(kUsualSize);
        }
        const Size told = stream().introduction ? stream().introduction->window.value_or(Size{}) : Size{};
        const auto side = [](int length, int usual) {
            return length > 0 ? std::min(length, Pen::kLongestSide) : usual;
        };
        return {side(told.height, kUsualSize.height), side(told.width, kUsualSize.width)};
    }

    void press(const DecodedKeys& keys) {
        for (const Key key : keys) {
            if (key == Key::CtrlC || key == Key::CtrlD) {
                endInput();
            } else if (key == Key::CtrlL) {
                repaint();
            } else {
                ui_.press(key);
            }
        }
    }

    void trustCharacterMode() {
        if (std::exchange(lineModeSuspected_, false)) {
            repaint();
        }
    }

    void repaint() {
        needsClearing_ = true;
        ui_.invalidate();
    }

    void setCharacterMode(bool wanted) {
        if (std::optional<Telnet>& telnet = stream().telnet) {
            telnet->setCharacterMode(wanted);
        }
    }

    void restoreTerminal() {
        setCharacterMode(false);
        ScreenPainter::leave(stream().out);
    }

    ui::ScreenUi ui_;
    ScreenPainter painter_;
    Alarm keyPause_;
    /// Nothing has shown yet that keys arrive one at a time.
    bool lineModeSuspected_;
    bool needsClearing_ = false;
    bool hasPaused_ = false;
};

}  // namespace

std::unique_ptr<Dialect> makeScreenDialect(app::Visitor& visitor, Stream& stream) {
    return std::make_unique<ScreenDialect>(visitor, stream);
}

}  // namespace warren::dialect
