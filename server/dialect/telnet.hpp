#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/geometry.hpp"

struct telnet_t;
union telnet_event_t;

namespace warren::dialect {

/// Sifts telnet commands out of a client's bytes, and answers them.
class Telnet {
public:
    /// What a byte turned out to be.
    enum class Meaning : std::uint8_t {
        Data,
        Command,
        /// It completed a new window size.
        WindowSize,
        Interrupt,
        /// Answered. After Ctrl-C, telnet shows nothing until then.
        TimingMark,
        EraseCharacter,
        EraseLine,
        EndOfInput,
        Broken
    };

    /// Answers are appended to `out`.
    explicit Telnet(std::string& out) : out_{&out} {}
    Telnet(const Telnet&) = delete;
    Telnet(Telnet&&) = delete;
    Telnet& operator=(const Telnet&) = delete;
    Telnet& operator=(Telnet&&) = delete;
    ~Telnet();

    [[nodiscard]] Meaning feed(char byte);
    /// The client has sent a telnet command.
    [[nodiscard]] bool isSpoken() const { return spoken_; }

    /// Asks for keys one at a time, unechoed, and for the window's size; or takes that back.
    void setCharacterMode(bool wanted);
    [[nodiscard]] const std::optional<Size>& windowSize() const { return windowSize_; }

private:
    void startParser();
    void onWindowSize(std::string_view bytes);
    static void onEvent(telnet_t* parser, telnet_event_t* event, void* self);
    void onCommand(unsigned char command);
    void parse(unsigned char byte);
    void repairWindowSize(unsigned char byte);

    std::string* out_;
    /// Made at the first command, so that netcat and scripts never pay for it.
    telnet_t* parser_ = nullptr;
    /// The last bytes of the command being read, the latest lowest.
    std::uint32_t recent_ = 0;
    /// While in a window size: how many of its bytes have come.
    std::optional<int> windowSizeBytes_;
    std::optional<Size> windowSize_;
    bool afterIac_ = false;
    Meaning meaning_ = Meaning::Data;
    bool spoken_ = false;
};

}  // namespace warren::dialect
