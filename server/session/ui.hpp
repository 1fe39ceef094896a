#pragma once

#include <string_view>

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "common/key.hpp"
#include "common/messages.hpp"

namespace warren::session {

/// The far end of a session. A dialect implements it, and turns each call into bytes.
class Terminal : public Interface {
public:
    virtual void show(const Frame& frame) = 0;
    /// Lines end in LF.
    virtual void write(Channel channel, std::string_view text) = 0;
    /// The last call. `reason` is a sentence, or empty.
    virtual void close(Parting parting, std::string_view reason) = 0;

    /// Offers a lobby line to the dialect first. True if it asked for another dialect, which takes over.
    virtual bool switchesDialect(std::string_view /*line*/) { return false; }
};

/// What a visitor sees, and what their keys mean: lines of text, or a full screen.
class Ui : public Interface {
public:
    /// Greets the visitor; or, given an opening command, runs it and ends the visit when its game ends.
    virtual void start(std::string_view opening) = 0;
    virtual void press(Key key) = 0;
    /// No more keys will come.
    virtual void endInput() = 0;
    /// The terminal has taken all that it was sent: the time to show the latest state, if that is owed.
    virtual void refresh() = 0;
};

}  // namespace warren::session
