#pragma once

#include <vector>

#include "client/poller.hpp"
#include "common/interface.hpp"
#include "common/key_decoder.hpp"

namespace warren::client {

struct Input {
    std::vector<Key> keys;
    bool ended = false;

    void add(const DecodedKeys& decoded) { keys.insert(keys.end(), decoded.begin(), decoded.end()); }
};

/// Reads the player's keys. What they mean is the server's business.
class Controller : public Interface {
public:
    /// While `wantKeys` is false the server is behind, and keys should stay where they are.
    virtual void prepare(Poller& poller, bool wantKeys) = 0;
    /// What has come in, after the poller has waited.
    virtual Input read(const Poller& poller) = 0;
};

}  // namespace warren::client
