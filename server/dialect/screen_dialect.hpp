#pragma once

#include "server/dialect/dialect.hpp"
#include "server/dialect/screen_painter.hpp"
#include "server/session/screen/screen_ui.hpp"

namespace warren::dialect {

/// The curses client's menus and game, drawn by the server for telnet, or for netcat in a raw terminal.
class ScreenDialect final : public Dialect {
public:
    ScreenDialect(session::Session& session, Stream& stream);

    void consume(std::string_view& input) override;
    void endInput() override { ui_.endInput(); }
    [[nodiscard]] session::Ui* ui() override { return &ui_; }
    [[nodiscard]] std::string interruption(std::string_view line) override;

    void show(const Frame& frame, Footer footer) override;
    /// On a full screen, all that is said is in the frames.
    void write(Channel /*channel*/, std::string_view /*text*/) override {}
    void close(CloseReason parting, std::string_view reason) override;
    [[nodiscard]] bool offersText() const override { return true; }
    bool switchesDialect(std::string_view line) override;

private:
    void consumeData(char byte, bool endsRead);
    void press(const DecodedKeys& keys);
    void trustCharacterMode();
    void repaint();
    void restoreTerminal();

    session::ScreenUi ui_;
    ScreenPainter painter_;
    session::Alarm keyPause_;
    /// Nothing has shown yet that keys arrive one at a time.
    bool lineModeSuspected_;
    bool needsClearing_ = false;
};

}  // namespace warren::dialect
