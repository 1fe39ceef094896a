#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/dialect/endpoint.hpp"
#include "server/net/connection_scheduler.hpp"
#include "server/net/metrics.hpp"
#include "server/net/transport.hpp"

namespace warren::net {

class Connection;

/// What all of a server's connections share.
struct ConnectionContext {
    storage::CommitGate* gate = nullptr;
    ConnectionScheduler* scheduler = nullptr;
    Alarms* alarms = nullptr;
    /// Called once for each, when its transport has been closed.
    std::function<void(Connection&)> onClosed;
    Statistics statistics{};
};

/// Moves bytes between one transport and its endpoint. Input is read only when all before it has been
/// answered, saved and sent, so a client that stops reading stops being read.
class Connection : public std::enable_shared_from_this<Connection>,
                   private Transport::Listener,
                   private ConnectionScheduler::Client,
                   private storage::CommitGate::Waiter {
public:
    /// The transport must live as long as the connection; the two classes below see to that.
    Connection(Transport& transport, ConnectionContext& context)
        : transport_{&transport}, context_{&context} {}

    void serve(app::App& app, dialect::Arrival arrival);
    /// Sends the reason in place of the greeting, and closes.
    void refuse(const Refusal& refusal);
    /// Ends the visit because the server is stopping, and closes once that has been said.
    void dismiss();
    void close();

private:
    enum class Phase : std::uint8_t {
        /// The first output answers no key, so it need not wait for a commit.
        Greeting,
        Serving,
        /// The visit is over, and `unsent_` is its last output.
        Finishing,
        /// That has been sent, and the client has yet to close.
        Lingering,
        Closed,
    };
    enum class Input : std::uint8_t { Idle, Reading, Ended, Failed };
    /// `Unblocked` means that the transport takes more, which waits for the connection's turn.
    enum class Output : std::uint8_t { Idle, HeldAtGate, Blocked, Unblocked };

    void received(std::string_view bytes, Transport::Status status) override;
    void writable() override;
    void hungUp() override;
    void resized(Size window) override;
    void takeTurn() override;
    void saved() override;
    void delayed(const Refusal& cause) override;
    void refused(const Refusal& cause) override;
    [[nodiscard]] bool isWaiting() const override { return phase_ != Phase::Closed; }

    template <typename Work>
    void guard(const Work& work);
    void advance();
    void advanceSoon(bool hasAsked);
    void wake();
    void exchange();
    void sendWhenSaved();
    void send();
    /// False unless all has been sent.
    bool write();
    void read();
    void linger();
    void closeInTime();
    /// This, as one of its private bases.
    template <typename Base>
    [[nodiscard]] std::shared_ptr<Base> sharedAs() {
        return {shared_from_this(), static_cast<Base*>(this)};
    }

    Transport* transport_;
    ConnectionContext* context_;
    /// What has been read, and the endpoint has yet to take.
    std::string_view unread_;
    std::string unsent_;
    /// How much of `unsent_` the transport has taken.
    std::size_t sent_ = 0;
    /// What `unsent_` is about.
    storage::CommitGate::Tickets awaited_;
    Phase phase_ = Phase::Greeting;
    Input input_ = Input::Idle;
    Output output_ = Output::Idle;
    CloseReason closeReason_ = CloseReason::Dropped;
    /// The endpoint has more to do, once the output is idle.
    bool isWoken_ = false;
    /// It was busy with a command at its last turn, so its next wake brings the answer.
    bool awaitsAnswer_ = false;
    std::unique_ptr<Alarm> deadline_;
    /// Empty once the visit is over and its last output has been saved.
    std::optional<dialect::Endpoint> endpoint_;
};

/// A connection and its transport in one allocation, so that a key finds both in the same place.
template <typename Carrier>
class ConnectionOver final : public Connection {
public:
    template <typename... Arguments>
    explicit ConnectionOver(ConnectionContext& context, Arguments&&... arguments)
        : Connection{carrier_, context}, carrier_{std::forward<Arguments>(arguments)...} {}

private:
    Carrier carrier_;
};

/// For a transport that has work of its own under way, and so may outlive its connection.
class ConnectionVia final : public Connection {
public:
    ConnectionVia(ConnectionContext& context, std::shared_ptr<Transport> carrier)
        : Connection{*carrier, context}, carrier_{std::move(carrier)} {}

private:
    std::shared_ptr<Transport> carrier_;
};

}  // namespace warren::net
