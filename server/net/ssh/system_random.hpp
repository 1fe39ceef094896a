#pragma once

namespace warren::net {

/// Has OpenSSL, and so libssh, take its random bytes straight from the kernel. Each SSH packet is padded with
/// a few, and OpenSSL 3's own generator takes several times as long to give them.
void useSystemRandom();

}  // namespace warren::net
