#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/key_decoder.hpp"
#include "server/app/app.hpp"
#include "server/dialect/telnet.hpp"
#include "server/ui/ui.hpp"

namespace warren::dialect {

enum class DialectKind : std::uint8_t { Text, Screen, Native, Page, Json };

/// What SSH has learnt of a visitor before their first key.
struct Introduction {
    /// Only a suggestion.
    std::string name;
    /// As in the native `Hello`.
    std::string opening;
    std::optional<app::PublicKey> key;
    /// Nothing without a terminal.
    std::optional<Size> window;

    /// Then each piece of output starts with one of the two marks below, which no text holds. So a transcript
    /// can go to stdout with nothing else.
    [[nodiscard]] bool marksChannels() const { return !window && !opening.empty(); }
};

/// What the page gives after `protocol`. Change it with the page's messages, in client/web/link.js too, so
/// that a page that was open during an upgrade loads itself again.
constexpr std::string_view kPageProtocol = "page-1";

constexpr char kMarkOfNotice = '\x0e';
constexpr char kMarkOfOutput = '\x0f';

/// What one connection's dialects have in common, and hand on to each other.
struct Stream {
    enum class FirstLineEnd : std::uint8_t { NotYet, BareLineFeed, Other };

    /// What waits to be sent.
    std::string out;
    /// The cells drawn for that. A small difference can be a lot of work.
    std::size_t cellsDrawn = 0;
    /// The last frame was too large for one turn.
    bool hasMoreToDraw = false;
    /// Nothing more will be added.
    bool closed = false;
    CloseReason closeReason = CloseReason::Done;
    FirstLineEnd firstLineEnd = FirstLineEnd::NotYet;
    char lastByte = 0;
    /// The dialect that the client has just asked for. The rest of the input is for that one.
    std::optional<DialectKind> next;
    /// What followed `kClientRemembers`. Null unless the client has sent that.
    std::unique_ptr<const std::string> remembered;
    /// Null but for SSH.
    std::unique_ptr<Introduction> introduction;
    std::function<void()> wake;
    KeyDecoder keys;
    /// Only where the transport may carry telnet commands.
    std::optional<Telnet> telnet;

    /// False if it was closed already.
    bool close(CloseReason reason) {
        closeReason = closed ? closeReason : reason;
        return !std::exchange(closed, true);
    }

    [[nodiscard]] std::string_view opening() const {
        return introduction ? std::string_view{introduction->opening} : "";
    }

    /// Netcat or a script, as far as can be told: lines end in LF alone, and nothing says that it is a
    /// terminal.
    [[nodiscard]] bool looksLikePipe() const {
        return firstLineEnd == FirstLineEnd::BareLineFeed && !(telnet && telnet->isSpoken());
    }
};

/// One way of speaking to a client: it takes their bytes, gives the keys to an interface, and turns what
/// that shows into bytes.
class Dialect : public ui::Terminal {
public:
    Dialect(app::Visitor& visitor, Stream& stream) : visitor_{&visitor}, stream_{&stream} {}

    /// Takes a little from the front of a non-empty `input`: at most one key or message.
    virtual void consume(std::string_view& input) = 0;
    /// Takes what a terminal has sent apart from its keys.
    virtual void handle(Signal /*signal*/) {}
    /// All input has been taken, and more is being waited for.
    virtual void awaitInput() {}
    /// Called in a turn that brings no input, while it is not busy.
    virtual void noteSilence() {}
    /// Called once, while it is not busy.
    virtual void endInput() = 0;
    /// Null while there is none yet.
    [[nodiscard]] virtual ui::Ui* ui() = 0;
    /// Bytes that show a line at once, ahead of output that is being held back.
    [[nodiscard]] virtual std::string interruption(std::string_view line) = 0;

    void wake() final { stream_->wake(); }
    [[nodiscard]] std::size_t backlog() const final { return stream_->out.size(); }

protected:
    [[nodiscard]] app::Visitor& visitor() const { return *visitor_; }
    [[nodiscard]] Stream& stream() const { return *stream_; }

private:
    app::Visitor* visitor_;
    Stream* stream_;
};

[[nodiscard]] std::unique_ptr<Dialect> makeTextDialect(app::Visitor& visitor, Stream& stream);
[[nodiscard]] std::unique_ptr<Dialect> makeScreenDialect(app::Visitor& visitor, Stream& stream);
[[nodiscard]] std::unique_ptr<Dialect> makeNativeDialect(app::Visitor& visitor, Stream& stream);
[[nodiscard]] std::unique_ptr<Dialect> makePageDialect(app::Visitor& visitor, Stream& stream);
[[nodiscard]] std::unique_ptr<Dialect> makeJsonDialect(app::Visitor& visitor, Stream& stream);

}  // namespace warren::dialect
