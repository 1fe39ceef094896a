#pragma once

#include "server/dialect/dialect.hpp"
#include "server/dialect/screen_painter.hpp"
#include "server/ui/screen/screen_ui.hpp"

namespace warren::dialect {

/// The curses client's menus and game, drawn by the server for telnet, or for netcat in a raw terminal.
class ScreenDialect final : public Dialect {
public:
    ScreenDialect(app::Visitor& visitor, Stream& stream);

    void consume(std::string_view& input) override;
    void handle(Signal signal) override;
    void endInput() override { ui_.endInput(); }
    [[nodiscard]] ui::Ui* ui() override { return &ui_; }
    [[nodiscard]] std::string interruption(std::string_view line) override;

    void show(const Frame& frame, Footer footer) override;
    /// On a full screen, all that is said is in the frames.
    void write(Channel /*channel*/, std::string_view /*text*/) override {}
    void close(CloseReason reason, std::string_view message) override;
    [[nodiscard]] bool offersText() const override { return true; }
    bool switchesDialect(std::string_view line) override;

private:
    void press(const DecodedKeys& keys);
    void trustCharacterMode();
    void repaint();
    void setCharacterMode(bool wanted);
    void restoreTerminal();

    ui::ScreenUi ui_;
    ScreenPainter painter_;
    Alarm keyPause_;
    /// Nothing has shown yet that keys arrive one at a time.
    bool lineModeSuspected_;
    bool needsClearing_ = false;
};

}  // namespace warren::dialect
