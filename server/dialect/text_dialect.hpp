#pragma once

#include <cstdint>

#include "common/key_decoder.hpp"
#include "server/dialect/dialect.hpp"
#include "server/dialect/telnet.hpp"
#include "server/session/line_ui.hpp"

namespace warren::dialect {

/// Plain lines, for netcat, telnet and scripts. Every connection starts in it.
class TextDialect final : public Dialect {
public:
    TextDialect(session::Session& session, Outbox& outbox);

    void consume(std::string_view& input) override;
    void endInput() override;
    void refresh() override { ui_.refresh(); }
    [[nodiscard]] std::unique_ptr<Dialect> takeSuccessor() override { return std::move(successor_); }

    void show(const Frame& frame) override;
    void write(Channel channel, std::string_view text) override;
    void close(Parting parting, std::string_view reason) override;
    bool switchesDialect(std::string_view line) override;

private:
    enum class FirstLineEnd : std::uint8_t { NotYet, BareLineFeed, Other };

    void consumeData(char byte);
    [[nodiscard]] std::string_view lineEnd() const;

    session::Session* session_;
    Outbox* outbox_;
    Telnet telnet_;
    KeyDecoder keys_;
    session::LineUi ui_;
    std::unique_ptr<Dialect> successor_;
    FirstLineEnd firstLineEnd_ = FirstLineEnd::NotYet;
    char lastByte_ = 0;
};

}  // namespace warren::dialect
