#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/key_decoder.hpp"
#include "server/dialect/telnet.hpp"
#include "server/session/session.hpp"
#include "server/session/ui.hpp"

namespace warren::dialect {

/// What one connection's dialects have in common, and hand on to each other.
struct Stream {
    enum class FirstLineEnd : std::uint8_t { NotYet, BareLineFeed, Other };

    /// What waits to be sent.
    std::string out;
    /// The cells drawn for that. A small difference can be a lot of work.
    std::size_t cellsDrawn = 0;
    /// Nothing more will be added.
    bool closed = false;
    std::function<void()> wake;

    Telnet telnet{out};
    KeyDecoder keys;
    FirstLineEnd firstLineEnd = FirstLineEnd::NotYet;
    char lastByte = 0;
};

/// One way of speaking to a client: it takes their bytes, gives the keys to an interface, and turns what
/// that shows into bytes.
class Dialect : public session::Terminal {
public:
    Dialect(session::Session& session, Stream& stream) : session_{&session}, stream_{&stream} {}

    /// Takes a little from the front of a non-empty `input`: at most one key or message.
    virtual void consume(std::string_view& input) = 0;
    /// Called once, while it is not busy.
    virtual void endInput() = 0;
    /// Null while there is none yet.
    [[nodiscard]] virtual session::Ui* ui() = 0;

    /// Bytes that show a line at once, ahead of output that is being held back.
    [[nodiscard]] virtual std::string interruption(std::string_view line) = 0;

    /// The dialect that the client has just asked for, if any. The rest of the input is for that one.
    [[nodiscard]] std::unique_ptr<Dialect> takeSuccessor() { return std::move(successor_); }

    void wake() final { stream_->wake(); }
    [[nodiscard]] std::size_t backlog() const final { return stream_->out.size(); }

protected:
    [[nodiscard]] session::Session& session() const { return *session_; }
    [[nodiscard]] Stream& stream() const { return *stream_; }

    template <typename Next>
    void handOverTo() {
        successor_ = std::make_unique<Next>(*session_, *stream_);
    }

private:
    session::Session* session_;
    Stream* stream_;
    std::unique_ptr<Dialect> successor_;
};

}  // namespace warren::dialect
