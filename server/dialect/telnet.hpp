#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/geometry.hpp"
#include "common/interface.hpp"

struct telnet_t;
union telnet_event_t;

namespace warren::dialect {

/// What a byte from a terminal has turned out to be.
enum class Signal : std::uint8_t {
    Data,
    /// Part of a command that needs nothing done.
    Command,
    /// The client has offered, asked for or refused an option, as only a real telnet client does.
    Negotiation,
    WindowSize,
    Interrupt,
    /// After Ctrl-C, telnet shows nothing until this has been answered.
    TimingMark,
    EraseCharacter,
    EraseLine,
    EndOfInput,
    Broken
};

/// A filter that takes telnet commands out of a client's bytes, and answers them.
class Telnet : public Interface {
public:
    /// Answers are appended to `out`.
    explicit Telnet(std::string& out) : out_{&out} {}

    [[nodiscard]] Signal feed(char byte);
    /// The client has sent a telnet command.
    [[nodiscard]] bool isSpoken() const { return spoken_; }

    /// Asks for keys one at a time, unechoed, and for the window's size; or takes that back.
    void setCharacterMode(bool wanted);
    /// Asks the client not to echo what is typed; or takes that back.
    void setHidden(bool wanted);
    [[nodiscard]] bool hasNegotiated() const { return negotiated_; }
    /// Tells the client that a prompt is complete. False, and sends nothing, unless it has asked for that.
    bool markPrompt();
    [[nodiscard]] const std::optional<Size>& windowSize() const { return windowSize_; }

private:
    void startParser();
    void onWindowSize(std::string_view bytes);
    static void onEvent(telnet_t* parser, telnet_event_t* event, void* self);
    void onCommand(unsigned char command);
    void onNegotiation();
    void parse(unsigned char byte);
    void repairWindowSize(unsigned char byte);

    std::string* out_;
    /// Made at the first command, so that netcat and scripts never pay for it.
    std::unique_ptr<telnet_t, void (*)(telnet_t*)> parser_{nullptr, nullptr};
    /// The last bytes of the command being read, the latest lowest.
    std::uint32_t recent_ = 0;
    /// While in a window size: how many of its bytes have come.
    std::optional<int> windowSizeBytes_;
    std::optional<Size> windowSize_;
    bool afterIac_ = false;
    Signal signal_ = Signal::Data;
    bool spoken_ = false;
    bool negotiated_ = false;
    bool offeredCharacterMode_ = false;
    bool wantsEndOfRecord_ = false;
    bool wantsGoAhead_ = false;
};

}  // namespace warren::dialect
