#include <fmt/core.h>

#include <memory>
#include <utility>

#include "common/frame_difference.hpp"
#include "common/text.hpp"
#include "common/wire.hpp"
#include "server/dialect/dialect.hpp"
#include "server/ui/line/line_ui.hpp"
#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::dialect {
namespace {

/// The `warren` client's binary messages: keys come up, and frames go down as differences.
class NativeDialect final : public Dialect {
public:
    NativeDialect(app::Visitor& visitor, Stream& stream)
        : Dialect{visitor, stream}, afterReturn_{stream.lastByte == '\r'} {
        stream.out += kStartOfMessages;
        appendMessage(stream.out, Welcome{});
    }

    void consume(std::string_view& input) override {
        if (std::exchange(afterReturn_, false) && (input.front() == '\n' || input.front() == '\0')) {
            input.remove_prefix(1);
            return;
        }
        try {
            if (const auto bytes = splitter_.next(input)) {
                std::visit([this](const auto& message) { take(message); }, parseClientMessage(*bytes));
            }
        } catch (const ProtocolError& error) {
            close(CloseReason::Dropped, fmt::format(ui::kBrokeProtocol, error.what()));
        }
    }

    void endInput() override {
        if (splitter_.midMessage()) {
            close(CloseReason::Dropped, ui::kCutShort);
        } else if (ui_) {
            ui_->refresh();
        }
        close(CloseReason::Done, "");
    }

    [[nodiscard]] ui::Ui* ui() override { return ui_.get(); }

    [[nodiscard]] std::string interruption(std::string_view line) override {
        std::string bytes;
        appendMessage(bytes, Text{Channel::Notice, fmt::format("{}\n", line)});
        return bytes;
    }

    void show(const Frame& frame, Footer footer) override {
        constexpr std::size_t kMostBytesACell = 4;
        const std::size_t cells = frame.grid.glyphs().size();
        stream().cellsDrawn += cells;
        // Fresh memory is slow to touch, and a difference can be a megabyte. So one buffer is reserved
        // for every cell, and kept from frame to frame.
        thread_local ServerMessage message{FrameUpdate{}};
        std::string& difference = std::get<FrameUpdate>(message).difference;
        difference.clear();
        difference.reserve(kMostBytesACell * cells);
        appendDifference(difference, known_, frame, footer);
        appendMessage(stream().out, message);
    }

    void write(Channel channel, std::string_view text) override {
        // A run's file can be longer than a message may be.
        constexpr std::size_t kLongPart = 1'000'000;
        while (!text.empty()) {
            const std::string_view part = text.substr(0, text.find('\n', kLongPart));
            appendMessage(stream().out, Text{channel, std::string{part}});
            text.remove_prefix(part.size());
        }
    }

    void close(CloseReason reason, std::string_view message) override {
        if (!std::exchange(stream().closed, true)) {
            if (knowsSeat_ && visitor().expulsion() != nullptr) {
                rememberSeat("");
            }
            Goodbye goodbye{reason, std::string{message}};
            if (!knowsSeat_ && !message.empty() && ui::keepsSeat(visitor(), reason)) {
                goodbye.message += ' ' + ui::wayBackOf(visitor());
            }
            appendMessage(stream().out, std::move(goodbye));
            wake();
        }
    }

    [[nodiscard]] bool hasChannels() const override { return true; }

    void rememberSeat(std::string_view token) override {
        knowsSeat_ = !token.empty();
        appendMessage(stream().out, SeatToken{std::string{token}});
    }

    void rememberLogin(const Remember& login) override {
        if (remembersLogins()) {
            appendMessage(stream().out, login);
        }
    }

    [[nodiscard]] bool remembersLogins() const override { return stream().remembered != nullptr; }

private:
    /// Returns why that has failed, if it has. The visit goes on all the same.
    std::optional<Refusal> becomeRemembered(bool hasOtherName) {
        std::string_view words = remembersLogins() ? std::string_view{*stream().remembered} : "";
        const std::string_view name = takeWord(words);
        const std::string_view key = takeWord(words);
        std::optional<Refusal> failure;
        const auto attempt = [&failure](const std::function<void()>& step) {
            try {
                step();
            } catch (const Refusal& refusal) {
                failure = failure.value_or(refusal);
            }
        };
        if (!key.empty()) {
            attempt([&] { visitor().logIn(key); });
        }
        if (!name.empty() && !hasOtherName && visitor().player().account == 0) {
            attempt([&] { visitor().rename(name); });
        }
        return failure;
    }

    void take(const Hello& hello) {
        if (ui_) {
            throw ProtocolError{"a second Hello"};
        }
        const std::optional<Refusal> notRemembered = becomeRemembered(!hello.name.empty());
        try {
            if (!hello.name.empty()) {
                visitor().rename(hello.name);
                rememberLogin({visitor().player().name, ""});
            }
        } catch (const Refusal& refusal) {
            close(CloseReason::Refused, ui::describe(refusal));
            return;
        }
        if (hello.display == Display::Print) {
            ui_ = std::make_unique<ui::LineUi>(visitor(), *this, ui::LineUi::AtEnd::Quit);
        } else {
            ui_ = std::make_unique<ui::ScreenUi>(visitor(), *this);
        }
        if (notRemembered) {
            visitor().observer().told(app::NotRemembered{*notRemembered});
        }
        ui_->start(hello.opening, hello.staysAfterwards);
    }

    void take(const KeyPress& press) { greetedUi().press(press.key); }

    void take(const InputEnd& /*end*/) { greetedUi().endInput(); }

    [[nodiscard]] ui::Ui& greetedUi() const {
        if (!ui_) {
            throw ProtocolError{"another message before Hello"};
        }
        return *ui_;
    }

    MessageSplitter splitter_{kLongestClientMessage};
    /// Null until `Hello`.
    std::unique_ptr<ui::Ui> ui_;
    /// What the client has now.
    Frame known_;
    /// The line that asked for this dialect ended in CR, so its LF may be still to come.
    bool afterReturn_;
    /// The client has been sent its token, and says by itself how to come back.
    bool knowsSeat_ = false;
};

}  // namespace

std::unique_ptr<Dialect> makeNativeDialect(app::Visitor& visitor, Stream& stream) {
    return std::make_unique<NativeDialect>(visitor, stream);
}

}  // namespace warren::dialect
