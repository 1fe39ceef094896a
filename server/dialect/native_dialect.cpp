#include "server/dialect/native_dialect.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/frame_difference.hpp"
#include "server/ui/line/line_ui.hpp"
#include "server/ui/screen/screen_ui.hpp"
#include "server/ui/wording/connection.hpp"
#include "server/ui/wording/refusals.hpp"

namespace warren::dialect {

NativeDialect::NativeDialect(app::Visitor& visitor, Stream& stream)
    : Dialect{visitor, stream}, afterReturn_{stream.lastByte == '\r'} {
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
            std::visit([this](const auto& message) { take(message); }, parseClientMessage(*bytes));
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
    constexpr std::size_t kUsualDifference = 500;
    stream().cellsDrawn += frame.grid.glyphs().size();
    FrameUpdate update;
    update.difference.reserve(kUsualDifference);
    appendDifference(update.difference, known_, frame, footer);
    appendMessage(stream().out, std::move(update));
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
    if (!std::exchange(stream().closed, true)) {
        appendMessage(stream().out, Goodbye{reason, std::string{message}});
        wake();
    }
}

void NativeDialect::rememberSeat(std::string_view token) {
    appendMessage(stream().out, SeatToken{std::string{token}});
}

void NativeDialect::take(const Hello& hello) {
    if (ui_) {
        throw ProtocolError{"a second Hello"};
    }
    try {
        if (!hello.name.empty()) {
            visitor().rename(hello.name);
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
    ui_->start(hello.opening, hello.staysAfterwards);
}

void NativeDialect::take(const KeyPress& press) {
    greetedUi().press(press.key);
}

void NativeDialect::take(const InputEnd& /*end*/) {
    greetedUi().endInput();
}

ui::Ui& NativeDialect::greetedUi() const {
    if (!ui_) {
        throw ProtocolError{"another message before Hello"};
    }
    return *ui_;
}

}  // namespace warren::dialect
