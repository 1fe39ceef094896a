#pragma once

#include <cstddef>

namespace warren::net {

/// Bounds what a client can make libssh do, where libssh itself has no callback. It does two things:
/// - Random bytes come straight from the kernel. That allows a `PacketLimit`, and is faster than OpenSSL 3's
///   own generator for the few bytes that pad each packet.
/// - An RSA key with a huge exponent never verifies, since each try would take 10 ms.
///
/// Throws `std::runtime_error` if libssh does not use OpenSSL.
void installOpenSslHooks();

/// While it lives, libssh can send only so many packets, since their padding is then refused.
///
/// A client chooses its largest packet. libssh does not tell us the size, and at 10 bytes its write never
/// ends. The padding is the only thing that it asks for in that loop.
class PacketLimit {
public:
    explicit PacketLimit(std::size_t packets);
    PacketLimit(const PacketLimit&) = delete;
    PacketLimit(PacketLimit&&) = delete;
    PacketLimit& operator=(const PacketLimit&) = delete;
    PacketLimit& operator=(PacketLimit&&) = delete;
    ~PacketLimit();
};

}  // namespace warren::net
