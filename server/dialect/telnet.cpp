#include "server/dialect/telnet.hpp"

#include <array>
#include <cstddef>
#include <new>

// libtelnet.h needs size_t to be declared first.
#include <libtelnet.h>

namespace warren::dialect {
namespace {

// With no option listed, libtelnet refuses each one that is offered or asked for. That includes the
// timing mark, without an answer to which telnet shows nothing after Ctrl-C.
constexpr std::array<telnet_telopt_t, 1> kNoOptions{{{-1, 0, 0}}};

}  // namespace

Telnet::~Telnet() {
    if (parser_ != nullptr) {
        telnet_free(parser_);
    }
}

Telnet::Meaning Telnet::feed(char byte) {
    if (parser_ == nullptr) {
        if (static_cast<unsigned char>(byte) != TELNET_IAC) {
            return Meaning::Data;
        }
        parser_ = telnet_init(kNoOptions.data(), onEvent, 0, this);
        if (parser_ == nullptr) {
            throw std::bad_alloc{};
        }
    }
    meaning_ = Meaning::Command;
    telnet_recv(parser_, &byte, 1);
    spoken_ = spoken_ || meaning_ != Meaning::Data;
    return meaning_;
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-union-access): libtelnet's events are a C union.
void Telnet::onEvent(telnet_t* /*parser*/, telnet_event_t* event, void* self) {
    Telnet& telnet = *static_cast<Telnet*>(self);
    switch (event->type) {
        case TELNET_EV_DATA: telnet.meaning_ = Meaning::Data; break;
        case TELNET_EV_SEND: telnet.out_->append(event->data.buffer, event->data.size); break;
        case TELNET_EV_IAC: telnet.onCommand(event->iac.cmd); break;
        // libtelnet starts to inflate whenever a client says so, agreed or not.
        case TELNET_EV_COMPRESS:
        case TELNET_EV_ERROR: telnet.meaning_ = Meaning::Broken; break;
        default: break;
    }
}
// NOLINTEND(cppcoreguidelines-pro-type-union-access)

void Telnet::onCommand(unsigned char command) {
    switch (command) {
        case TELNET_IP: meaning_ = Meaning::Interrupt; break;
        case TELNET_EC: meaning_ = Meaning::EraseCharacter; break;
        case TELNET_EL: meaning_ = Meaning::EraseLine; break;
        case TELNET_EOF: meaning_ = Meaning::EndOfInput; break;
        case TELNET_AYT: out_->append("\r\n[Warren is here]\r\n"); break;
        default: break;
    }
}

}  // namespace warren::dialect
