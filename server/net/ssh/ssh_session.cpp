#include "server/net/ssh/ssh_session.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "server/net/ssh/openssl_hooks.hpp"

namespace warren::net {
namespace {

// The finite-field exchanges would cost the game thread up to 150 ms each. A libssh before 0.12 skips the
// first.
constexpr const char* kKeyExchanges = "mlkem768x25519-sha256,curve25519-sha256,curve25519-sha256@libssh.org";
// DSA is left out, as its largest keys are slow to check.
constexpr std::string_view kQuickSignatures =
    "ssh-ed25519,sk-ssh-ed25519@openssh.com,ecdsa-sha2-nistp256,sk-ecdsa-sha2-nistp256@openssh.com,"
    "rsa-sha2-512,rsa-sha2-256,ssh-rsa";
// These take a millisecond each, and twenty fit into one read. A real client sends one, alone.
constexpr std::string_view kSlowSignatures = ",ecdsa-sha2-nistp384,ecdsa-sha2-nistp521";
constexpr int kLongestLoneSignature = 900;
// Real clients take 16 KB or more. Small packets multiply the work, and at 10 bytes libssh's write never
// ends.
constexpr std::uint32_t kSmallestPacket = 1024;
// libssh's window lets a client send 1.28 MB ahead, and it does not stop one that sends more.
constexpr std::size_t kMostInputHeld = std::size_t{3} << 20U;
// When all sessions together hold this much, those that hold more than a paste are dropped.
constexpr std::size_t kMostInputHeldByAll = std::size_t{64} << 20U;
constexpr std::size_t kLargePaste = std::size_t{64} << 10U;
constexpr std::size_t kLongestText = 1000;

std::string bounded(const char* text) {
    return std::string{std::string_view{text != nullptr ? text : ""}.substr(0, kLongestText)};
}

// A client whose own input is no terminal gives zeros.
Size windowOf(int columns, int rows) {
    constexpr Size kUsual{.height = 24, .width = 80};
    return columns > 0 && rows > 0 ? Size{rows, columns} : kUsual;
}

// libssh has no function for this, so it is read from the start of its channel. It is 0 if that has changed.
std::uint32_t largestPacketOf(ssh_channel channel) {
    struct Side {
        std::uint32_t channel;
        std::uint32_t window;
        int hasEnded;
        std::uint32_t largestPacket;
    };
    struct {
        ssh_session session;
        Side local;
        Side remote;
    } start{};
    std::memcpy(&start, channel, sizeof start);
    const bool isAsKnown = start.session == ssh_channel_get_session(channel) &&
                           start.remote.window == ssh_channel_window_size(channel);
    return isAsKnown ? start.remote.largestPacket : 0;
}

}  // namespace

SshHost::SshHost(SshKey key) {
    installOpenSslHooks();
    const bool readsConfigFiles = false;
    if (!bind_ ||
        ssh_bind_options_set(bind_.get(), SSH_BIND_OPTIONS_PROCESS_CONFIG, &readsConfigFiles) != SSH_OK ||
        ssh_bind_options_set(bind_.get(), SSH_BIND_OPTIONS_KEY_EXCHANGE, kKeyExchanges) != SSH_OK ||
        ssh_bind_options_set(bind_.get(), SSH_BIND_OPTIONS_BANNER, "Warren") != SSH_OK ||
        ssh_bind_options_set(bind_.get(), SSH_BIND_OPTIONS_IMPORT_KEY, key.release()) != SSH_OK) {
        throw std::runtime_error{"this system's libssh cannot serve with Ed25519 and Curve25519"};
    }
}

SshSession::SshSession(SshHost& host, int socket) : host_{&host} {
    if (session_ == nullptr || event_ == nullptr ||
        ssh_bind_accept_fd(host.bind_.get(), session_, socket) != SSH_OK) {
        isOver_ = true;
        if (ssh_get_fd(session_) != socket) {
            close(socket);
        }
        return;
    }
    // Compression would cost each player hundreds of kilobytes, and let a small packet be a lot of work.
    ssh_options_set(session_, SSH_OPTIONS_COMPRESSION, "none");
    chooseSignatures();
    ssh_set_counters(session_, &counter_, nullptr);
    ssh_set_blocking(session_, 0);
    offerLogins();
    isOver_ =
        ssh_handle_key_exchange(session_) == SSH_ERROR || ssh_event_add_session(event_, session_) != SSH_OK;
    // libssh has just made it blocking, and then a large write to a slow client would stop the server.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): fcntl is the only way.
    isOver_ = isOver_ || fcntl(socket, F_SETFL, O_NONBLOCK) != 0;
    noteStatus();
}

SshSession::~SshSession() {
    host_->inputHeld_ -= inputHeld_;
    ssh_event_remove_session(event_, session_);
    ssh_event_free(event_);
    ssh_free(session_);
}

void SshSession::poll() {
    isStalled_ = false;
    if (channel_ == nullptr) {
        chooseSignatures();
    }
    if (!isOver() && ssh_event_dopoll(event_, 0) == SSH_ERROR) {
        isOver_ = true;
    }
    noteStatus();
}

void SshSession::noteStatus() {
    const int status = ssh_get_status(session_);
    hasUnsent_ = (status & SSH_WRITE_PENDING) != 0;
    // After an exit the client closes the connection itself, and would complain if the server did so first.
    isOver_ = isOver_ || (status & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0 || ssh_get_fd(session_) < 0 ||
              (hasChannelClosed_ && !hasExited_);
}

std::string SshSession::takeInput(std::size_t most) {
    // All at once, since each read opens the client's window again.
    if (input_.empty() && leftInLibssh_ > 0) {
        const auto size = static_cast<std::uint32_t>(std::exchange(leftInLibssh_, 0));
        input_.resize(size);
        isOver_ = ssh_channel_read_nonblocking(channel_, input_.data(), size, 0) != static_cast<int>(size) ||
                  isOver_;
        noteStatus();
    }
    std::string piece = input_.substr(taken_, most);
    taken_ += piece.size();
    if (taken_ == input_.size()) {
        std::string{}.swap(input_);
        taken_ = 0;
        countInputHeld();
    }
    return piece;
}

Size SshSession::takeWindow() {
    wasResized_ = false;
    return request_.window.value_or(Size{});
}

bool SshSession::canWrite() const {
    return !isStalled_ && !hasUnsent() && ssh_channel_window_size(channel_) > 0;
}

// libssh would take any amount, and keep it.
std::size_t SshSession::write(std::string_view bytes, bool toStderr) {
    const auto size =
        static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), ssh_channel_window_size(channel_)));
    const int taken = (toStderr ? ssh_channel_write_stderr : ssh_channel_write)(channel_, bytes.data(), size);
    isOver_ = isOver_ || taken < 0;
    isStalled_ = taken == 0;
    noteStatus();
    return static_cast<std::size_t>(std::max(taken, 0));
}

void SshSession::exit(int status) {
    if (!isOver()) {
        hasExited_ = true;
        ssh_channel_request_send_exit_status(channel_, status);
        ssh_channel_close(channel_);
        noteStatus();
    }
}

// What has no callback here is refused: passwords, forwarding, agents, X11, variables and subsystems.
void SshSession::offerLogins() {
    serverCallbacks_.size = sizeof serverCallbacks_;
    serverCallbacks_.userdata = this;
    // Clients try this first, and to accept it skips their key. The exception is for ssh in batch mode.
    serverCallbacks_.auth_none_function = [](ssh_session, const char* user, void*) -> int {
        return std::string_view{user} == "guest" ? SSH_AUTH_SUCCESS : SSH_AUTH_DENIED;
    };
    serverCallbacks_.auth_pubkey_function = [](ssh_session, const char* user, ssh_key key, char signature,
                                               void* self) {
        return of(self).logInByKey(user, key, signature);
    };
    serverCallbacks_.channel_open_request_session_function = [](ssh_session, void* self) {
        return of(self).openChannel();
    };
    // Without this libssh would look for Kerberos credentials, and perhaps wait for a name server.
    serverCallbacks_.gssapi_select_oid_function = [](ssh_session, const char*, int, ssh_string*,
                                                     void*) -> ssh_string { return nullptr; };
    ssh_set_server_callbacks(session_, &serverCallbacks_);
    ssh_set_message_callback(
        session_,
        [](ssh_session, ssh_message message, void* self) {
            return of(self).logInWithoutKey(message) ? 0 : 1;
        },
        this);
    ssh_set_auth_methods(session_, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
}

void SshSession::chooseSignatures() {
    int waiting = 0;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): ioctl is the only way.
    ioctl(ssh_get_fd(session_), FIONREAD, &waiting);
    std::string signatures{kQuickSignatures};
    signatures += waiting <= kLongestLoneSignature ? kSlowSignatures : "";
    ssh_options_set(session_, SSH_OPTIONS_PUBLICKEY_ACCEPTED_TYPES, signatures.c_str());
}

int SshSession::logInByKey(const char* user, ssh_key key, char signature) {
    // A certificate changes at each renewal. Its owner's client offers the plain key next.
    const bool isCertificate =
        bounded(ssh_key_type_to_char(ssh_key_type(key))).find("-cert-") != std::string::npos;
    if (isCertificate || ssh_key_type(key) == SSH_KEYTYPE_DSS) {
        return SSH_AUTH_DENIED;
    }
    if (signature == SSH_PUBLICKEY_STATE_VALID) {
        request_.user = bounded(user);
        request_.fingerprint = fingerprintOf(key);
        return SSH_AUTH_SUCCESS;
    }
    // With no signature, the client only asks whether this key would do.
    return signature == SSH_PUBLICKEY_STATE_NONE ? SSH_AUTH_SUCCESS : SSH_AUTH_DENIED;
}

// Keyboard-interactive, with no questions. Clients come to it when they have no key.
bool SshSession::logInWithoutKey(ssh_message message) {
    if (ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE) {
        return false;
    }
    request_.user = bounded(ssh_message_auth_user(message));
    ssh_message_auth_reply_success(message, 0);
    return true;
}

ssh_channel SshSession::openChannel() {
    if (channel_ != nullptr) {
        return nullptr;
    }
    ssh_channel_callbacks_struct& on = channelCallbacks_;
    on.size = sizeof on;
    on.userdata = this;
    on.channel_pty_request_function = [](ssh_session, ssh_channel, const char*, int columns, int rows, int,
                                         int, void* self) {
        if (of(self).hasStarted_) {
            return SSH_ERROR;
        }
        of(self).request_.window = windowOf(columns, rows);
        return SSH_OK;
    };
    on.channel_pty_window_change_function = [](ssh_session, ssh_channel, int columns, int rows, int, int,
                                               void* self) {
        if (std::optional<Size>& window = of(self).request_.window) {
            window = windowOf(columns, rows);
            of(self).wasResized_ = true;
        }
        return SSH_OK;
    };
    on.channel_shell_request_function = [](ssh_session, ssh_channel, void* self) {
        return of(self).start("");
    };
    on.channel_exec_request_function = [](ssh_session, ssh_channel, const char* command, void* self) {
        return of(self).start(command);
    };
    on.channel_data_function = [](ssh_session, ssh_channel, void* data, std::uint32_t size, int isStderr,
                                  void* self) {
        return static_cast<int>(isStderr != 0 ? size
                                              : of(self).receive({static_cast<const char*>(data), size}));
    };
    on.channel_eof_function = [](ssh_session, ssh_channel, void* self) { of(self).hasInputEnded_ = true; };
    on.channel_close_function = [](ssh_session, ssh_channel, void* self) {
        of(self).hasChannelClosed_ = true;
    };
    channel_ = ssh_channel_new(session_);
    ssh_set_channel_callbacks(channel_, &on);
    return channel_;
}

int SshSession::start(const char* command) {
    isOver_ = isOver_ || largestPacketOf(channel_) < kSmallestPacket;
    if (isOver_ || std::exchange(hasStarted_, true)) {
        return SSH_ERROR;
    }
    request_.command = bounded(command);
    return SSH_OK;
}

// libssh offers what is left again with the next packet, and keeps the client's window shut meanwhile.
std::size_t SshSession::receive(std::string_view bytes) {
    const bool takesIt = !hasInput();
    if (takesIt) {
        input_ = bytes;
    } else {
        leftInLibssh_ = bytes.size();
    }
    countInputHeld();
    isOver_ =
        isOver_ || inputHeld_ > (host_->inputHeld_ > kMostInputHeldByAll ? kLargePaste : kMostInputHeld);
    return takesIt ? bytes.size() : 0;
}

void SshSession::countInputHeld() {
    host_->inputHeld_ -= std::exchange(inputHeld_, input_.size() + leftInLibssh_);
    host_->inputHeld_ += inputHeld_;
}

}  // namespace warren::net
