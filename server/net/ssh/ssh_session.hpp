#pragma once

#include <libssh/callbacks.h>
#include <libssh/server.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/geometry.hpp"
#include "common/interface.hpp"
#include "server/net/ssh/host_key.hpp"

namespace warren::net {

/// What all of a server's SSH sessions share.
class SshHost {
public:
    explicit SshHost(SshKey key);

private:
    friend class SshSession;

    std::unique_ptr<ssh_bind_struct, decltype(&ssh_bind_free)> bind_{ssh_bind_new(), ssh_bind_free};
    /// Input that has arrived and not been taken, in all sessions.
    std::size_t inputHeld_ = 0;
};

/// One client's side of libssh: a login, and then one channel. No call blocks. Any that may write may also
/// read, so libssh's callbacks only record what has come, and the caller looks afterwards.
class SshSession : public Interface {
public:
    struct Request {
        std::string user;
        /// Empty for someone with no key.
        std::string fingerprint;
        std::string command;
        std::optional<Size> window;
    };

    /// Takes the socket, and sends the greeting.
    SshSession(SshHost& host, int socket);
    SshSession(const SshSession&) = delete;
    SshSession(SshSession&&) = delete;
    SshSession& operator=(const SshSession&) = delete;
    SshSession& operator=(SshSession&&) = delete;
    ~SshSession() override;

    /// Reads a few kilobytes and sends what it can.
    void poll();
    /// Nothing more will come or go, and libssh may have closed the socket.
    [[nodiscard]] bool isOver() const { return isOver_; }
    /// It must be polled when the socket is writable.
    [[nodiscard]] bool hasUnsent() const { return hasUnsent_; }
    [[nodiscard]] std::uint64_t bytesReceived() const { return counter_.in_bytes; }

    /// The client has asked for its session, and `request` is complete.
    [[nodiscard]] bool hasStarted() const { return hasStarted_; }
    [[nodiscard]] const Request& request() const { return request_; }

    [[nodiscard]] bool hasInput() const { return taken_ < input_.size() || leftInLibssh_ > 0; }
    /// It may still have some that has not been taken.
    [[nodiscard]] bool hasInputEnded() const { return hasInputEnded_; }
    /// Moves up to `most` bytes.
    [[nodiscard]] std::string takeInput(std::size_t most);
    [[nodiscard]] bool wasResized() const { return wasResized_; }
    [[nodiscard]] Size takeWindow();

    /// False while the client has yet to take what was written, or to ask for more.
    [[nodiscard]] bool canWrite() const;
    /// Returns how many bytes it has taken.
    [[nodiscard]] std::size_t write(std::string_view bytes, bool toStderr);
    /// Ends the channel. The client then closes the connection.
    void exit(int status);

private:
    [[nodiscard]] static SshSession& of(void* self) { return *static_cast<SshSession*>(self); }
    /// Follows each call that may have read or written.
    void noteStatus();
    void offerLogins();
    /// Those that the next poll will check.
    void chooseSignatures();
    [[nodiscard]] int logInByKey(const char* user, ssh_key key, char signature);
    [[nodiscard]] bool logInWithoutKey(ssh_message message);
    [[nodiscard]] ssh_channel openChannel();
    [[nodiscard]] int start(const char* command);
    [[nodiscard]] std::size_t receive(std::string_view bytes);
    void countInputHeld();

    SshHost* host_;
    ssh_session session_ = ssh_new();
    ssh_event event_ = ssh_event_new();
    ssh_channel channel_ = nullptr;
    ssh_server_callbacks_struct serverCallbacks_{};
    ssh_channel_callbacks_struct channelCallbacks_{};
    ssh_counter_struct counter_{};
    Request request_;
    std::string input_;
    /// How much of `input_`.
    std::size_t taken_ = 0;
    std::size_t leftInLibssh_ = 0;
    /// This session's part of the host's count.
    std::size_t inputHeld_ = 0;
    bool hasStarted_ = false;
    bool hasInputEnded_ = false;
    bool hasChannelClosed_ = false;
    bool hasExited_ = false;
    bool wasResized_ = false;
    /// A write was turned down, as during a change of keys, and nothing has come since.
    bool isStalled_ = false;
    bool hasUnsent_ = false;
    bool isOver_ = false;
};

}  // namespace warren::net
