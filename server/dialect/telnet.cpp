#include "server/dialect/telnet.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <utility>

#include "server/dialect/pen.hpp"
#include "server/ui/wording/wording.hpp"

// libtelnet.h needs size_t to be declared first.
#include <libtelnet.h>

namespace warren::dialect {
namespace {

// libtelnet refuses each option that is not listed, unless this side asked for it.
constexpr std::array<telnet_telopt_t, 2> kTelnetOptions{
    {{TELNET_TELOPT_EOR, TELNET_WILL, TELNET_DONT}, {-1, 0, 0}}};
constexpr int kWindowSizeBytes = 4;

constexpr std::uint32_t commandOf(std::uint32_t verb, std::uint32_t option) {
    return (std::uint32_t{TELNET_IAC} << 16U) | (verb << 8U) | option;
}

}  // namespace

Signal Telnet::feed(char byte) {
    if (parser_ == nullptr && static_cast<unsigned char>(byte) != TELNET_IAC) {
        return Signal::Data;
    }
    startParser();
    signal_ = Signal::Command;
    const auto value = static_cast<unsigned char>(byte);
    repairWindowSize(value);
    parse(value);
    spoken_ = spoken_ || signal_ != Signal::Data;
    recent_ = signal_ == Signal::Data ? 0 : ((recent_ << 8U) | value) & 0xFFFFFFU;
    if (recent_ == commandOf(TELNET_SB, TELNET_TELOPT_NAWS)) {
        windowSizeBytes_ = 0;
    }
    if (recent_ >= commandOf(TELNET_WILL, 0) && recent_ <= commandOf(TELNET_DONT, UINT8_MAX) &&
        signal_ == Signal::Command) {
        onNegotiation();
    }
    return signal_;
}

// Not from libtelnet's events, since it has none for a refusal of what was never on.
void Telnet::onNegotiation() {
    negotiated_ = true;
    signal_ = Signal::Negotiation;
    switch (std::exchange(recent_, 0)) {
        case commandOf(TELNET_DO, TELNET_TELOPT_TM): signal_ = Signal::TimingMark; break;
        case commandOf(TELNET_DO, TELNET_TELOPT_EOR): wantsEndOfRecord_ = true; break;
        case commandOf(TELNET_DONT, TELNET_TELOPT_EOR): wantsEndOfRecord_ = false; break;
        // After a full screen, this only agrees to its end.
        case commandOf(TELNET_DONT, TELNET_TELOPT_SGA):
            wantsGoAhead_ = wantsGoAhead_ || !offeredCharacterMode_;
            break;
        default: break;
    }
}

void Telnet::setHidden(bool wanted) {
    startParser();
    telnet_negotiate(parser_.get(), wanted ? TELNET_WILL : TELNET_WONT, TELNET_TELOPT_ECHO);
}

bool Telnet::markPrompt() {
    if (!wantsEndOfRecord_ && !wantsGoAhead_) {
        return false;
    }
    telnet_iac(parser_.get(), wantsEndOfRecord_ ? TELNET_EOR : TELNET_GA);
    return true;
}

void Telnet::setCharacterMode(bool wanted) {
    offeredCharacterMode_ = true;
    setHidden(wanted);
    telnet_negotiate(parser_.get(), wanted ? TELNET_WILL : TELNET_WONT, TELNET_TELOPT_SGA);
    telnet_negotiate(parser_.get(), wanted ? TELNET_DO : TELNET_DONT, TELNET_TELOPT_NAWS);
}

void Telnet::startParser() {
    if (parser_ == nullptr) {
        parser_ = {telnet_init(kTelnetOptions.data(), onEvent, 0, this), telnet_free};
    }
    if (parser_ == nullptr) {
        throw std::bad_alloc{};
    }
}

void Telnet::onWindowSize(std::string_view bytes) {
    if (bytes.size() != kWindowSizeBytes) {
        return;
    }
    const auto side = [&](std::size_t at) {
        return std::min(
            (static_cast<unsigned char>(bytes[at]) * 256) + static_cast<unsigned char>(bytes[at + 1]),
            Pen::kLongestSide);
    };
    // A side of 0 means that the client does not know.
    if (side(0) > 0 && side(2) > 0) {
        windowSize_ = {side(2), side(0)};
        signal_ = Signal::WindowSize;
    }
}

void Telnet::parse(unsigned char byte) {
    const auto character = static_cast<char>(byte);
    telnet_recv(parser_.get(), &character, 1);
}

// BusyBox does not double a 255 in its window size, so the rest would be taken for keys. This adds the
// missing byte.
void Telnet::repairWindowSize(unsigned char byte) {
    if (!windowSizeBytes_) {
        return;
    }
    int& count = *windowSizeBytes_;
    const bool afterIac = std::exchange(afterIac_, byte == TELNET_IAC && !afterIac_);
    const bool ends = byte == TELNET_SE && (afterIac || count >= kWindowSizeBytes);
    if (byte != TELNET_IAC && afterIac != ends) {
        parse(TELNET_IAC);
        ++count;
    }
    count = std::min(count + (afterIac_ ? 0 : 1), kWindowSizeBytes);
    if (ends) {
        windowSizeBytes_.reset();
    }
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-union-access): libtelnet's events are a C union.
void Telnet::onEvent(telnet_t* /*parser*/, telnet_event_t* event, void* self) {
    Telnet& telnet = *static_cast<Telnet*>(self);
    switch (event->type) {
        case TELNET_EV_DATA: telnet.signal_ = Signal::Data; break;
        case TELNET_EV_SEND: telnet.out_->append(event->data.buffer, event->data.size); break;
        case TELNET_EV_IAC: telnet.onCommand(event->iac.cmd); break;
        case TELNET_EV_SUBNEGOTIATION:
            if (event->sub.telopt == TELNET_TELOPT_NAWS) {
                telnet.onWindowSize({event->sub.buffer, event->sub.size});
            }
            break;
        // libtelnet starts to inflate whenever a client says so, agreed or not.
        case TELNET_EV_COMPRESS:
        case TELNET_EV_ERROR: telnet.signal_ = Signal::Broken; break;
        default: break;
    }
}
// NOLINTEND(cppcoreguidelines-pro-type-union-access)

void Telnet::onCommand(unsigned char command) {
    switch (command) {
        case TELNET_IP: signal_ = Signal::Interrupt; break;
        case TELNET_EC: signal_ = Signal::EraseCharacter; break;
        case TELNET_EL: signal_ = Signal::EraseLine; break;
        case TELNET_EOF: signal_ = Signal::EndOfInput; break;
        case TELNET_AYT: out_->append("\r\n").append(ui::kStillHere).append("\r\n"); break;
        default: break;
    }
}

}  // namespace warren::dialect
