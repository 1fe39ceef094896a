#include "server/dialect/native_dialect.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/frame_difference.hpp"
#include "server/session/line_ui.hpp"
#include "server/session/refusal.hpp"
#include "server/session/screen/screen_ui.hpp"

namespace warren::dialect {

NativeDialect::NativeDialect(session::Session& session, Stream& stream)
    : Dialect{session, stream}, afterReturn_{stream.lastByte == '\r'} {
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
            std::visit([this](const auto& message) { handle(message); }, parseClientMessage(*bytes));
        }
    } catch (const ProtocolError& error) {
        close(CloseReason::Dropped, fmt::format("The client broke the protocol: it sent {}.", error.what()));
    }
}

void NativeDialect::endInput() {
    if (splitter_.midMessage()) {
        close(CloseReason::Dropped, "The client broke the protocol: it stopped in the middle of a message.");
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

void NativeDialect::close(CloseReason parting, std::string_view reason) {
    if (!std::exchange(stream().closed, true)) {
        appendMessage(stream().out, Goodbye{parting, std::string{reason}});
        wake();
    }
}

void NativeDialect::rememberSeat(std::string_view token) {
    appendMessage(stream().out, SeatToken{std::string{token}});
}

void NativeDialect::handle(const Hello& hello) {
    if (ui_) {
        throw ProtocolError{"a second Hello"};
    }
    try {
        if (!hello.name.empty()) {
            session().rename(hello.name);
        }
    } catch (const session::Refusal& refusal) {
        close(CloseReason::Refused, refusal.what());
        return;
    }
    if (hello.display == Display::Print) {
        ui_ = std::make_unique<session::LineUi>(session(), *this, session::LineUi::AtEnd::Quit);
    } else {
        ui_ = std::make_unique<session::ScreenUi>(session(), *this);
    }
    ui_->start(hello.opening, hello.staysAfterwards);
}

void NativeDialect::handle(const KeyPress& press) {
    greetedUi().press(press.key);
}

void NativeDialect::handle(const InputEnd& /*end*/) {
    greetedUi().endInput();
}

session::Ui& NativeDialect::greetedUi() const {
    if (!ui_) {
        throw ProtocolError{"another message before Hello"};
    }
    return *ui_;
}

}  // namespace warren::dialect
