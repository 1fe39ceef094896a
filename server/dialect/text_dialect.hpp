#pragma once

#include "server/dialect/dialect.hpp"
#include "server/session/line_ui.hpp"

namespace warren::dialect {

/// Plain lines, for netcat, telnet and scripts. Every connection starts in it.
class TextDialect final : public Dialect {
public:
    TextDialect(session::Session& session, Stream& stream);

    void consume(std::string_view& input) override;
    void endInput() override;
    [[nodiscard]] session::Ui* ui() override { return &ui_; }
    [[nodiscard]] std::string interruption(std::string_view line) override;

    void show(const Frame& frame, Footer footer) override;
    void write(Channel channel, std::string_view text) override;
    void close(CloseReason parting, std::string_view reason) override;
    [[nodiscard]] bool offersScreen() const override { return true; }
    bool switchesDialect(std::string_view line) override;

private:
    void consumeData(char byte);
    [[nodiscard]] std::string_view lineEnd() const;

    session::LineUi ui_;
};

}  // namespace warren::dialect
