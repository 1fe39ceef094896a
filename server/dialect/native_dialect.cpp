#include "server/dialect/native_dialect.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"
#include "server/ui/line/line_ui.hpp"
#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::dialect {

NativeDialect::NativeDialect(app::Visitor& visitor, Stream& stream, Roles roles)
    : Dialect{visitor, stream}, roles_{roles}, afterReturn_{stream.lastByte == '\r'} {
    stream.out += kStartOfMessages;
    appendMessage(stream.out, Welcome{});
}

void NativeDialect::consume(std::string_view& input) {
    if (std::exchange(afterReturn_, false) && (input.front() == '\n' || input.front() == '\0')) {
        input.remove_prefix(1);
        return;
    }
    try {
        if (const auto bytes = splitter_.next(input)) {
            takeMessage(*bytes);
        }
    } catch (const ProtocolError& error) {
        close(CloseReason::Dropped, fmt::format(ui::kBrokeProtocol, error.what()));
    }
}

void NativeDialect::endInput() {
    if (splitter_.midMessage()) {
        close(CloseReason::Dropped, ui::kCutShort);
    } else if (ui_) {
        ui_->refresh();
    }
    close(CloseReason::Done, "");
}

std::string NativeDialect::interruption(std::string_view line) {
    std::string bytes;
    appendMessage(bytes, Text{Channel::Notice, fmt::format("{}\n", line)});
    return bytes;
}

void NativeDialect::show(const Frame& frame, Footer footer) {
    constexpr std::size_t kMostBytesACell = 4;
    const std::size_t cells = frame.grid.glyphs().size();
    stream().cellsDrawn += cells;
    // Fresh memory is slow to touch, and a difference can be a megabyte. So one buffer is reserved
    // for every cell, and kept from frame to frame.
    thread_local ServerMessage message{FrameUpdate{}};
    std::string& difference = std::get<FrameUpdate>(message).difference;
    difference.clear();
    difference.reserve(kMostBytesACell * cells);
    appendDifference(difference, known_, frame, footer, roles_);
    appendMessage(stream().out, message);
}

void NativeDialect::write(Channel channel, std::string_view text) {
    // A run's file can be longer than a message may be.
    constexpr std::size_t kLongPart = 1'000'000;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find('\n', kLongPart));
        appendMessage(stream().out, Text{channel, std::string{part}});
        text.remove_prefix(part.size());
    }
}

void NativeDialect::close(CloseReason reason, std::string_view message) {
    if (stream().close(reason)) {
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

void NativeDialect::rememberSeat(std::string_view token) {
    knowsSeat_ = !token.empty();
    appendMessage(stream().out, SeatToken{std::string{token}});
}

void NativeDialect::rememberLogin(const Remember& login) {
    if (remembersLogins()) {
        appendMessage(stream().out, login);
    }
}

void NativeDialect::takeMessage(std::string_view bytes) {
    std::visit([this](const auto& message) { take(message); }, parseClientMessage(bytes));
}

ui::KeyboardUi& NativeDialect::greetedUi() const {
    if (!ui_) {
        throw ProtocolError{"another message before Hello"};
    }
    return *ui_;
}

std::optional<Refusal> NativeDialect::becomeRemembered(bool hasOtherName) {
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

void NativeDialect::take(const Hello& hello) {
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

std::unique_ptr<Dialect> makeNativeDialect(app::Visitor& visitor, Stream& stream) {
    return std::make_unique<NativeDialect>(visitor, stream, Roles::LeftOut);
}

}  // namespace warren::dialect
