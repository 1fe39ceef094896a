#pragma once

#include <memory>

#include "common/frame_difference.hpp"
#include "common/wire.hpp"
#include "server/dialect/dialect.hpp"

namespace warren::dialect {

/// The `warren` client's binary messages: keys come up, and frames go down as differences.
class NativeDialect : public Dialect {
public:
    NativeDialect(app::Visitor& visitor, Stream& stream, Roles roles);

    void consume(std::string_view& input) final;
    void endInput() final;
    [[nodiscard]] ui::Ui* ui() final { return ui_.get(); }
    [[nodiscard]] std::string interruption(std::string_view line) final;

    void show(const Frame& frame, Footer footer) final;
    void write(Channel channel, std::string_view text) final;
    void close(CloseReason reason, std::string_view message) final;
    [[nodiscard]] bool hasChannels() const final { return true; }
    void rememberSeat(std::string_view token) final;
    void rememberLogin(const Remember& login) final;
    [[nodiscard]] bool remembersLogins() const final { return stream().remembered != nullptr; }
    // The first release's client cannot, and never says what it remembers. A local client is of this release.
    [[nodiscard]] bool placesAsides() const final {
        return remembersLogins() || !visitor().app().has(app::Needs::Others);
    }

protected:
    /// Takes a whole message, without its length. Throws `ProtocolError`.
    virtual void takeMessage(std::string_view bytes);
    /// Throws `ProtocolError` before `Hello`.
    [[nodiscard]] ui::KeyboardUi& greetedUi() const;

private:
    /// Returns why that has failed, if it has. The visit goes on all the same.
    std::optional<Refusal> becomeRemembered(bool hasOtherName);
    void take(const Hello& hello);
    void take(const KeyPress& press) { greetedUi().press(press.key); }
    void take(const InputEnd& /*end*/) { greetedUi().endInput(); }

    MessageSplitter splitter_{kLongestClientMessage};
    /// Null until `Hello`.
    std::unique_ptr<ui::KeyboardUi> ui_;
    /// What the client has now.
    SentFrame known_;
    Roles roles_;
    /// The line that asked for this dialect ended in CR, so its LF may be still to come.
    bool afterReturn_;
    /// The client has been sent its token, and says by itself how to come back.
    bool knowsSeat_ = false;
};

}  // namespace warren::dialect
