#include "server/session/rooms.hpp"

#include <algorithm>
#include <random>

#include "common/text.hpp"
#include "server/session/hub.hpp"
#include "server/session/room.hpp"

namespace warren::session {
namespace {

// No two of these look alike, in either case. Twenty of them hold 86 bits.
constexpr std::string_view kAlphabet = "ACEFHJKMNPRTUWXY3479";
constexpr std::size_t kCodeLength = 5;
constexpr std::size_t kTokenLength = 20;
// Past this the oldest go early, so that connecting and dropping cannot fill the memory.
constexpr std::size_t kMostAbsences = 20'000;

template <typename Map>
std::string secretNotIn(const Map& taken, std::size_t length) {
    std::random_device source{"getentropy"};
    std::uniform_int_distribution<std::size_t> letter{0, kAlphabet.size() - 1};
    std::string secret;
    while (secret.empty() || taken.contains(secret)) {
        secret.resize(length);
        std::ranges::generate(secret, [&] { return kAlphabet[letter(source)]; });
    }
    return secret;
}

}  // namespace

Rooms::Rooms(Hub& hub, Alarms& alarms) : hub_{&hub}, nextExpiry_{alarms, [this] { expire(); }} {}

std::shared_ptr<Room> Rooms::open(const game::NamedGame& game, Mode mode, bool isPrivate) {
    const std::string code = secretNotIn(byCode_, kCodeLength);
    return byCode_[code] = std::make_shared<Room>(*hub_, code, game, mode, isPrivate);
}

std::shared_ptr<Room> Rooms::withCode(std::string_view code) const {
    const auto found = byCode_.find(uppered(code));
    return found == byCode_.end() ? nullptr : found->second;
}

std::shared_ptr<Room> Rooms::withToken(std::string_view token) const {
    const auto found = byToken_.find(uppered(token));
    return found == byToken_.end() ? nullptr : withCode(found->second.code);
}

std::vector<const Room*> Rooms::listed(std::size_t most) const {
    std::vector<const Room*> rooms;
    for (const bool solo : {false, true}) {
        for (auto entry = byCode_.begin(); entry != byCode_.end() && rooms.size() < most; ++entry) {
            const Room& room = *entry->second;
            if (!room.isPrivate() && (room.mode() == Mode::Solo) == solo && room.isAttended()) {
                rooms.push_back(&room);
            }
        }
    }
    return rooms;
}

std::string Rooms::issueToken(const Room& room) {
    std::string token = secretNotIn(byToken_, kTokenLength);
    byToken_[token].code = room.code();
    return token;
}

void Rooms::revokeToken(const std::string& token) {
    setAbsent(token, false);
    byToken_.erase(token);
}

void Rooms::setAbsent(const std::string& token, bool absent) {
    std::optional<Time>& expiry = byToken_.at(token).expiry;
    if (expiry) {
        absences_.erase({*expiry, token});
        expiry.reset();
    }
    if (absent) {
        expiry = hub_->now() + kSeatKeptFor;
        absences_.emplace(*expiry, token);
    }
    if (absences_.empty()) {
        nextExpiry_.cancel();
    } else {
        nextExpiry_.setFor(absences_.size() > kMostAbsences ? hub_->now() : absences_.begin()->first);
    }
}

void Rooms::expire() {
    const std::string token = absences_.begin()->second;
    withToken(token)->expire(token);
}

}  // namespace warren::session
