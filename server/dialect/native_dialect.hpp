#pragma once

#include <memory>

#include "common/wire.hpp"
#include "server/dialect/dialect.hpp"
#include "server/session/session.hpp"

namespace warren::dialect {

/// The `warren` client's binary messages: keys come up, and frames go down as differences.
class NativeDialect final : public Dialect {
public:
    /// `afterReturn`: the line that asked for this dialect ended in CR, so its LF may be still to come.
    NativeDialect(session::Session& session, Outbox& outbox, bool afterReturn);

    void consume(std::string_view& input) override;
    void endInput() override;
    void refresh() override;

    void show(const Frame& frame) override;
    void write(Channel channel, std::string_view text) override;
    void close(Parting parting, std::string_view reason) override;

private:
    void handle(const Hello& hello);
    void handle(const KeyPress& press);
    void handle(const InputEnd& end);
    [[nodiscard]] session::Ui& ui() const;

    session::Session* session_;
    Outbox* outbox_;
    MessageSplitter splitter_{kLongestClientMessage};
    /// Null until `Hello`.
    std::unique_ptr<session::Ui> ui_;
    /// What the client has now.
    Frame known_;
    bool afterReturn_;
};

}  // namespace warren::dialect
