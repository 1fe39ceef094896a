#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "common/geometry.hpp"
#include "common/interface.hpp"
#include "common/messages.hpp"

namespace warren::net {

/// Carries one client's bytes. No call blocks, and no listener is told anything before the call has returned.
class Transport : public Interface {
public:
    enum class Status : std::uint8_t { Open, Ended, Failed };

    /// The most that one read gives. Small, since each player has such a buffer, and it is also the share of
    /// the loop that one client gets before the others have their turn.
    static constexpr std::size_t kReadSize = 64;

    class Listener : public Interface {
    public:
        /// The bytes stay valid until the next `read`.
        virtual void received(std::string_view bytes, Status status) = 0;
        virtual void writable() = 0;
        virtual void hungUp() = 0;
        /// Only a listener that waits in `read` is told, and it goes on waiting.
        virtual void resized(Size /*window*/) {}
    };

    /// Asks for the next few bytes, once. The listener is kept alive until it has been told.
    virtual void read(std::shared_ptr<Listener> listener) = 0;
    /// Returns how many bytes it has taken, which may be none; or nothing, if the connection has failed.
    [[nodiscard]] virtual std::optional<std::size_t> write(std::string_view bytes) = 0;
    /// Tells the listener, once, when `write` would take more or fail.
    virtual void awaitWritable(std::shared_ptr<Listener> listener) = 0;
    /// Tells the listener, once, when the client has ended its input or gone, even if some of it is unread.
    virtual void awaitHangUp(std::shared_ptr<Listener> listener) = 0;
    /// Tells the client that nothing more will be sent. Reading goes on.
    virtual void endOutput(CloseReason reason) = 0;
    /// Whether `endOutput` tells the client something that it waits for, even after ending its input.
    [[nodiscard]] virtual bool hasFarewell() const { return false; }
    /// The last call. Listeners that wait are let go, told or not.
    virtual void close() = 0;
};

}  // namespace warren::net
