#pragma once

#include <memory>

#include "common/wire.hpp"
#include "server/dialect/dialect.hpp"

namespace warren::dialect {

/// The `warren` client's binary messages: keys come up, and frames go down as differences.
class NativeDialect final : public Dialect {
public:
    NativeDialect(app::Visitor& visitor, Stream& stream);

    void consume(std::string_view& input) override;
    void endInput() override;
    [[nodiscard]] ui::Ui* ui() override { return ui_.get(); }
    [[nodiscard]] std::string interruption(std::string_view line) override;

    void show(const Frame& frame, Footer footer) override;
    void write(Channel channel, std::string_view text) override;
    void close(CloseReason reason, std::string_view message) override;
    void rememberSeat(std::string_view token) override;

private:
    void take(const Hello& hello);
    void take(const KeyPress& press);
    void take(const InputEnd& end);
    [[nodiscard]] ui::Ui& greetedUi() const;

    MessageSplitter splitter_{kLongestClientMessage};
    /// Null until `Hello`.
    std::unique_ptr<ui::Ui> ui_;
    /// What the client has now.
    Frame known_;
    /// The line that asked for this dialect ended in CR, so its LF may be still to come.
    bool afterReturn_;
};

}  // namespace warren::dialect
