#pragma once

#include <libssh/libssh.h>

#include <memory>
#include <string>

namespace warren::net {

using SshKey = std::unique_ptr<ssh_key_struct, decltype(&ssh_key_free)>;

struct HostKey {
    SshKey key;
    /// The same for as long as the key is, and as private.
    std::string secret;
};

/// The data folder's, which is made if there is none. Throws `std::invalid_argument`, with advice, for a bad
/// file, and `std::runtime_error` if it cannot make one.
[[nodiscard]] HostKey loadHostKey(const std::string& dataFolder);

/// As OpenSSH prints it. Empty if it has none.
[[nodiscard]] std::string fingerprintOf(ssh_key key);

}  // namespace warren::net
