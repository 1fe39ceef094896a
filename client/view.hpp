#pragma once

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "common/messages.hpp"

namespace warren::client {

/// Shows what the server sends.
class View : public Interface {
public:
    virtual void show(const Frame& frame) = 0;
    virtual void write(const Text& text) = 0;
    /// Called before each wait: all that was given so far must now be visible.
    virtual void flush() = 0;
};

}  // namespace warren::client
