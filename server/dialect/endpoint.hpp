#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/dialect/dialect.hpp"

namespace warren::dialect {

/// What a transport knows of a newcomer.
struct Arrival {
    app::Origin origin{};
    /// With a window, it gets the full screen, once any password has been given in text.
    std::optional<Introduction> introduction = std::nullopt;
    /// Whether telnet commands may come among the keys.
    bool hasTelnet = false;
};

/// The server's side of one connection, as bytes in and bytes out. A socket and local play drive the
/// same class.
class Endpoint {
public:
    /// Input waits once it has led to this much output, so a client that does not read only holds up itself.
    static constexpr std::size_t kHighWater = std::size_t{32} << 10U;

    /// The greeting is the first output. `wake` is called, once until the next `takeOutput`, when something
    /// other than this client's input has led to more. It must only arrange for that call, not make it.
    Endpoint(app::App& app, Arrival arrival, std::function<void()> wake);

    [[nodiscard]] const app::Visitor& visitor() const { return visitor_; }

    /// Takes what it can from the front of `input`. Offer the rest again after `takeOutput`.
    void receive(std::string_view& input);
    /// All input has been taken and answered, and the transport is listening for more.
    void awaitInput() { dialect_->awaitInput(); }
    /// Does nothing while it is busy: call it again when woken.
    void endInput();
    /// It takes no input until it has woken its caller.
    [[nodiscard]] bool isBusy() const;
    /// Only for an arrival that had a window. It takes effect at the next `receive`.
    void resize(Size window);
    /// Ends the visit because the server is stopping.
    void dismiss();

    /// Replaces `bytes` with all that is ready to be sent. Call it when the last lot has gone.
    void takeOutput(std::string& bytes);
    /// Bytes to send ahead of the last output, which is held back because it could not be saved.
    [[nodiscard]] std::string explanationOfDelay(const Refusal& cause);
    /// Ends the visit. Returns what to send in place of the last output, which will never be saved.
    [[nodiscard]] std::string abandon(const Refusal& cause);
    /// The visit is over; the last output may be still to take.
    [[nodiscard]] bool isClosed() const { return stream_.closed; }
    [[nodiscard]] CloseReason closeReason() const { return stream_.closeReason; }

private:
    void switchDialect();
    /// Makes them who their introduction says. Returns what they should be told, if that cannot be.
    [[nodiscard]] std::optional<Refusal> identify();
    void watchForIdleness();
    void dropIdler();
    void closeIfExpelled();
    void watchForPause();

    app::Visitor visitor_;
    std::function<void()> wake_;
    Stream stream_;
    bool outputExpected_ = true;
    bool inputEnded_ = false;
    bool wasResized_ = false;
    /// Whether the dialect has changed since the last output, and whether it did in that output.
    bool switched_ = false;
    bool switchedInLastOutput_ = false;
    /// A binary dialect is given every byte.
    bool filtersTelnet_ = false;
    std::unique_ptr<Dialect> dialect_;
    /// Only while the visitor's budget has their input paused.
    std::unique_ptr<Alarm> pause_;
    Alarm idleness_{visitor_.alarms(), [this] { dropIdler(); }};
};

}  // namespace warren::dialect
