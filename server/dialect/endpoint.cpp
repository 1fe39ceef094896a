#include "server/dialect/endpoint.hpp"

#include <utility>

#include "common/prefetch.hpp"
#include "server/dialect/text_dialect.hpp"

namespace warren::dialect {
namespace {

constexpr std::size_t kMostCellsATurn = 200'000;

}  // namespace

Endpoint::Endpoint(session::Hub& hub, session::Origin origin, std::function<void()> wake)
    : session_{hub, std::move(origin)}, wake_{std::move(wake)} {
    stream_.wake = [this] {
        // The end is always news: a caller that is stuck in a write must learn of it too.
        if (!std::exchange(outputExpected_, true) || stream_.closed) {
            wake_();
        }
    };
    dialect_ = std::make_unique<TextDialect>(session_, stream_);
}

void Endpoint::prefetch() const {
    warren::prefetch(this, sizeof *this);
    warren::prefetch(dialect_.get(), sizeof(TextDialect));
    session_.prefetch();
}

void Endpoint::lendBuffer(std::string buffer) {
    if (stream_.out.empty()) {
        stream_.out.swap(buffer);
    }
}

void Endpoint::receive(std::string_view& input) {
    outputExpected_ = true;
    // Entering the lobby counts too, so keys in a game need not read the clock.
    if (!input.empty() && session_.isAdmitted() && session_.room() == nullptr) {
        session_.noteActivity();
    }
    while (!input.empty() && !isClosed() && !isBusy() && stream_.out.size() < kHighWater &&
           stream_.cellsDrawn < kMostCellsATurn) {
        dialect_->consume(input);
        adoptSuccessor();
    }
}

void Endpoint::endInput() {
    outputExpected_ = true;
    // An unfinished last line may still ask for another dialect, whose input has then ended too.
    while (!isClosed() && !isBusy() && !std::exchange(inputEnded_, true)) {
        dialect_->endInput();
        adoptSuccessor();
    }
}

void Endpoint::dismiss(std::string_view reason) {
    if (!isClosed()) {
        dialect_->close(CloseReason::Stopping, reason);
    }
}

void Endpoint::takeOutput(std::string& bytes) {
    outputExpected_ = true;
    adoptSuccessor();
    if (session::Ui* ui = dialect_->ui(); ui != nullptr && !isClosed()) {
        ui->refresh();
    }
    watchForIdleness();
    outputExpected_ = false;
    switchedInLastOutput_ = std::exchange(switched_, false);
    stream_.cellsDrawn = 0;
    bytes.clear();
    bytes.swap(stream_.out);
}

std::string Endpoint::explanationOfDelay(std::string_view cause) {
    const std::string line = std::string{cause} + " Play goes on as soon as it can.";
    // The client is still reading text if it has yet to be sent the change of dialect.
    return switchedInLastOutput_ ? "\r\n" + line + "\r\n" : dialect_->interruption(line);
}

bool Endpoint::isBusy() const {
    const session::Ui* ui = dialect_->ui();
    return ui != nullptr && ui->isBusy();
}

// Each way into or out of the lobby has output, and so leads here.
void Endpoint::watchForIdleness() {
    if (const std::optional<session::Time> deadline = session_.idleDeadline()) {
        idleness_.setFor(*deadline);
    } else {
        idleness_.cancel();
    }
}

void Endpoint::dropIdler() {
    adoptSuccessor();
    if (!isClosed()) {
        dialect_->close(CloseReason::Dropped,
                        session_.isAdmitted() ? "You were idle in the lobby for too long. Come back any time."
                                              : "No password came in time.");
    }
}

void Endpoint::adoptSuccessor() {
    if (auto successor = dialect_->takeSuccessor()) {
        dialect_ = std::move(successor);
        inputEnded_ = false;
        switched_ = true;
    }
}

}  // namespace warren::dialect
