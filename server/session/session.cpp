#include "server/session/session.hpp"

#include "server/session/refusal.hpp"

namespace warren::session {

Session::Session(Hub& hub) : hub_{&hub}, name_{hub.names().takeGuestName()} {}

Session::~Session() {
    hub_->names().release(name_);
}

void Session::rename(std::string_view name) {
    hub_->names().exchange(name_, name);
    name_ = name;
}

void Session::play(std::string_view gameName) {
    try {
        room_ = std::make_unique<Room>(hub_->catalogue().find(gameName));
    } catch (const game::UnknownGame& unknown) {
        throw Refusal{std::string{unknown.what()} + " Type 'games' in the lobby to list them."};
    }
}

}  // namespace warren::session
