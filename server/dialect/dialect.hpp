#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/session/ui.hpp"

namespace warren::dialect {

/// What waits to be sent to one client.
struct Outbox {
    std::string bytes;
    /// The cells drawn for these bytes. A small difference can be a lot of work.
    std::size_t cellsDrawn = 0;
    /// Nothing more will be added.
    bool closed = false;
};

/// One way of speaking to a client: it takes their bytes, and fills their outbox.
class Dialect : public session::Terminal {
public:
    /// Takes a little from the front of a non-empty `input`: at most one key or message.
    virtual void consume(std::string_view& input) = 0;
    virtual void endInput() = 0;
    /// The outbox is about to be sent.
    virtual void refresh() = 0;
    /// The dialect that the client has just asked for, if any. The rest of the input is for that one.
    [[nodiscard]] virtual std::unique_ptr<Dialect> takeSuccessor() { return nullptr; }
};

}  // namespace warren::dialect
