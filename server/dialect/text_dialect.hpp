#pragma once

#include "server/dialect/dialect.hpp"
#include "server/ui/line/line_ui.hpp"

namespace warren::dialect {

/// Plain lines, for netcat, telnet and scripts.
class TextDialect final : public Dialect {
public:
    TextDialect(app::Visitor& visitor, Stream& stream);

    void consume(std::string_view& input) override;
    void handle(Signal signal) override;
    void endInput() override;
    [[nodiscard]] ui::Ui* ui() override { return &ui_; }
    [[nodiscard]] std::string interruption(std::string_view line) override;

    void show(const Frame& frame, Footer footer) override;
    void write(Channel channel, std::string_view text) override;
    void close(CloseReason reason, std::string_view message) override;
    [[nodiscard]] bool offersScreen() const override { return true; }
    bool switchesDialect(std::string_view line) override;

private:
    [[nodiscard]] std::string_view lineEnd() const;

    ui::LineUi ui_;
};

}  // namespace warren::dialect
