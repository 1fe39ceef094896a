#pragma once

namespace warren::net {

/// Changes two things that libssh leaves to OpenSSL:
/// - An RSA key with a huge exponent never verifies. Each try would hold the game thread for 10 ms, and
/// libssh
///   asks us about a key only afterwards.
/// - Random bytes come straight from the kernel. Each packet is padded with a few, and OpenSSL 3's own
///   generator made a key's CPU 6% more.
void installOpenSslHooks();

}  // namespace warren::net
