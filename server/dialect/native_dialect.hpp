#pragma once

#include <memory>

#include "common/wire.hpp"
#include "server/dialect/dialect.hpp"

namespace warren::dialect {

/// The `warren` client's binary messages: keys come up, and frames go down as differences.
class NativeDialect final : public Dialect {
public:
    NativeDialect(session::Session& session, Stream& stream);

    void consume(std::string_view& input) override;
    void endInput() override;
    [[nodiscard]] session::Ui* ui() override { return ui_.get(); }
    [[nodiscard]] std::string interruption(std::string_view line) override;

    void show(const Frame& frame, Footer footer) override;
    void write(Channel channel, std::string_view text) override;
    void close(CloseReason parting, std::string_view reason) override;
    void rememberSeat(std::string_view token) override;

private:
    void handle(const Hello& hello);
    void handle(const KeyPress& press);
    void handle(const InputEnd& end);
    [[nodiscard]] session::Ui& greetedUi() const;

    MessageSplitter splitter_{kLongestClientMessage};
    /// Null until `Hello`.
    std::unique_ptr<session::Ui> ui_;
    /// What the client has now.
    Frame known_;
    /// The line that asked for this dialect ended in CR, so its LF may be still to come.
    bool afterReturn_;
};

}  // namespace warren::dialect
