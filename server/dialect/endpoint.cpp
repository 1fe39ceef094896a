#include "server/dialect/endpoint.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "server/ui/wording/wording.hpp"

namespace warren::dialect {
namespace {

constexpr std::size_t kMostCellsATurn = 200'000;
constexpr std::size_t kUsualOutput = 1000;

// In the order of `DialectKind`.
constexpr std::array kDialectMakers{makeTextDialect, makeScreenDialect, makeNativeDialect, makePageDialect,
                                    makeJsonDialect};

}  // namespace

Endpoint::Endpoint(app::App& app, Arrival arrival, std::function<void()> wake)
    : visitor_{app, std::move(arrival.origin)}, wake_{std::move(wake)} {
    stream_.wake = [this] {
        // The end is always news: a caller that is stuck in a write must learn of it too.
        if (!std::exchange(outputExpected_, true) || stream_.closed) {
            wake_();
        }
    };
    if (arrival.hasTelnet) {
        stream_.telnet.emplace(stream_.out);
    }
    stream_.next = DialectKind::Text;
    if (arrival.introduction) {
        stream_.introduction = std::make_unique<Introduction>(std::move(*arrival.introduction));
        const bool hasWindow = stream_.introduction->window.has_value();
        stream_.firstLineEnd = hasWindow ? Stream::FirstLineEnd::Other : Stream::FirstLineEnd::BareLineFeed;
        stream_.next = hasWindow && visitor_.isAdmitted() ? DialectKind::Screen : DialectKind::Text;
    }
    switchDialect();
}

void Endpoint::receive(std::string_view& input) {
    stream_.out.reserve(kUsualOutput);
    outputExpected_ = true;
    // Entering the lobby counts too, so keys in a game need not read the clock.
    if (!input.empty() && visitor_.isAdmitted() && visitor_.room() == nullptr) {
        visitor_.noteActivity(visitor_.alarms().now());
    }
    closeIfExpelled();
    if (isClosed()) {
        return;
    }
    if (std::exchange(wasResized_, false)) {
        dialect_->handle(Signal::WindowSize);
    }
    // Input is answered in the room as it is now, so all that has happened there comes first.
    visitor_.catchUp(!input.empty() && !isBusy());
    if (ui::Ui* ui = dialect_->ui(); ui != nullptr && !input.empty()) {
        ui->settle();
    } else if (input.empty() && !isBusy()) {
        dialect_->noteSilence();
    }
    const TimeSlice slice{visitor_.alarms()};
    const std::size_t enough = stream_.out.size() + kHighWater;
    while (!input.empty() && !isClosed() && !isBusy() && stream_.out.size() < enough &&
           stream_.cellsDrawn < kMostCellsATurn) {
        const Signal signal =
            filtersTelnet_ && stream_.telnet ? stream_.telnet->feed(input.front()) : Signal::Data;
        if (signal == Signal::Data) {
            dialect_->consume(input);
        } else {
            input.remove_prefix(1);
            dialect_->handle(signal);
        }
        switchDialect();
        if (!input.empty() && slice.isOver()) {
            break;
        }
    }
}

void Endpoint::endInput() {
    outputExpected_ = true;
    // An unfinished last line may still ask for another dialect, whose input has then ended too.
    while (!isClosed() && !isBusy() && !std::exchange(inputEnded_, true)) {
        dialect_->endInput();
        switchDialect();
    }
}

void Endpoint::resize(Size window) {
    stream_.introduction->window = window;
    wasResized_ = true;
}

void Endpoint::dismiss() {
    if (!isClosed()) {
        dialect_->close(CloseReason::Stopping, ui::kShuttingDown);
        visitor_.attach(nullptr);  // The others' going must not follow the farewell.
    }
}

void Endpoint::takeOutput(std::string& bytes) {
    outputExpected_ = true;
    switchDialect();
    closeIfExpelled();
    if (!isClosed()) {
        visitor_.catchUp(false);
    }
    bool wasSendingReply = false;
    if (ui::Ui* ui = dialect_->ui(); ui != nullptr && !isClosed()) {
        wasSendingReply = ui->isSendingReply();
        ui->refresh();
        wasSendingReply = wasSendingReply || ui->isSendingReply();
    }
    watchForIdleness();
    watchForPause();
    outputExpected_ = false;
    switchedInLastOutput_ = std::exchange(switched_, false);
    stream_.cellsDrawn = 0;
    bytes.clear();
    bytes.swap(stream_.out);
    // After a long reply's last part too, since the end of input may be waiting for that.
    if (!isClosed() &&
        (wasSendingReply || std::exchange(stream_.hasMoreToDraw, false) || visitor_.hasNews())) {
        stream_.wake();
    }
}

std::string Endpoint::explanationOfDelay(const Refusal& cause) {
    const std::string line = fmt::format(ui::kSavingDelayed, ui::describe(cause));
    // The client is still reading text if it has yet to be sent the change of dialect.
    return switchedInLastOutput_ ? "\r\n" + line + "\r\n" : dialect_->interruption(line);
}

std::string Endpoint::abandon(const Refusal& cause) {
    const std::string why = ui::describe(cause);
    if (switchedInLastOutput_) {
        stream_.closed = true;
        stream_.closeReason = CloseReason::Dropped;
        return "\r\n" + why + "\r\n";
    }
    stream_.out.clear();
    stream_.closed = false;  // A farewell in the last output is lost with it.
    dialect_->close(CloseReason::Dropped, why);
    return std::exchange(stream_.out, {});
}

bool Endpoint::isBusy() const {
    const ui::Ui* ui = dialect_->ui();
    return (ui != nullptr && ui->isBusy()) || visitor_.pacing().pausedUntil != Time{};
}

// Each way into or out of the lobby has output, and so leads here.
void Endpoint::watchForIdleness() {
    if (const std::optional<Time> deadline = visitor_.idleDeadline()) {
        idleness_.setFor(*deadline);
    } else {
        idleness_.cancel();
    }
}

void Endpoint::watchForPause() {
    if (const Time until = visitor_.pacing().pausedUntil; until != Time{} && !pause_) {
        pause_ = std::make_unique<Alarm>(visitor_.alarms(), [this] {
            visitor_.pacing().pausedUntil = {};
            stream_.wake();
            pause_.reset();
        });
        pause_->setFor(until);
    }
}

void Endpoint::dropIdler() {
    switchDialect();
    if (!isClosed()) {
        dialect_->close(CloseReason::Dropped,
                        visitor_.isAdmitted() ? ui::kIdleTooLong : ui::kNoPasswordInTime);
        visitor_.attach(nullptr);
    }
}

void Endpoint::closeIfExpelled() {
    if (const Refusal* why = visitor_.expulsion(); why != nullptr && !isClosed()) {
        dialect_->close(CloseReason::Dropped, ui::describe(*why));
        visitor_.attach(nullptr);
    }
}

void Endpoint::switchDialect() {
    // An opening command may ask for the next at once.
    while (const std::optional<DialectKind> kind = std::exchange(stream_.next, std::nullopt)) {
        switched_ = dialect_ != nullptr && !stream_.introduction;
        visitor_.attach(nullptr);
        const std::optional<Refusal> failure =
            stream_.introduction && visitor_.isAdmitted() ? identify() : std::nullopt;
        dialect_ = kDialectMakers.at(static_cast<std::size_t>(*kind))(visitor_, stream_);
        if (failure) {
            visitor_.observer().told(app::NotRemembered{*failure});
        }
        filtersTelnet_ = kind == DialectKind::Text || kind == DialectKind::Screen;
        inputEnded_ = false;
    }
}

std::optional<Refusal> Endpoint::identify() {
    // Both are taken, so that another dialect does not do this again.
    const std::string name = std::exchange(stream_.introduction->name, {});
    try {
        if (std::optional<app::PublicKey> key = std::exchange(stream_.introduction->key, std::nullopt)) {
            visitor_.setPublicKey(std::move(*key));
            visitor_.logInByPublicKey();
        }
        // A user name that is no name here, such as "guest", is nothing to complain of.
        if (visitor_.player().account == 0 && players::isPossibleName(name)) {
            visitor_.rename(name);
        }
    } catch (const Refusal& refusal) {
        return refusal;
    }
    return std::nullopt;
}

}  // namespace warren::dialect
