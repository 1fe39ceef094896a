#pragma once

#include <cstdint>

#include "client/controller.hpp"

namespace warren::client {

/// Keys from stdin.
class PrintController final : public Controller {
public:
    enum class Stdin : std::uint8_t {
        /// Read in blocks, straight from the descriptor.
        Owned,
        /// A host program reads it too, before and after the game. So it is read through stdio, and never
        /// past the key that ends the game.
        Shared,
    };

    explicit PrintController(Stdin source) : source_{source} {}

    void prepare(Poller& poller, bool wantKeys) override;
    Input read(const Poller& poller) override;

private:
    void readByte(Input& input);

    Stdin source_;
    KeyDecoder decoder_;
    bool wantKeys_ = false;
};

}  // namespace warren::client
