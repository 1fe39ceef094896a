#include "server/session/rooms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/session/hub.hpp"
#include "server/session/room.hpp"
#include "server/session/saving/secrets.hpp"

namespace warren::session {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kCodeLength = 5;
// 86 bits.
constexpr std::size_t kTokenLength = 20;
// In small lots, so that players never wait for it.
constexpr int kExpiredAtOnce = 100;

}  // namespace

std::string newToken() {
    return randomCode(kTokenLength);
}

std::string hashOfToken(std::string_view token) {
    return hashOf(uppered(token));
}

Rooms::Rooms(Hub& hub, Alarms& alarms)
    : hub_{&hub},
      seatExpiry_{alarms, [this] { expireSeat(); }},
      unloading_{alarms, [this] { unloadIdle(); }},
      savedExpiry_{alarms, [this] { expireSaved(); }} {
    if (hub.archive() != nullptr) {
        savedExpiry_.setFor(alarms.now());
    }
}

std::shared_ptr<Room> Rooms::open(const RoomSetup& setup) {
    if (const std::size_t most = hub_->rules().mostRooms; byCode_.size() >= most) {
        throw Refusal{fmt::format(
            "This server has no room free (its limit is {}). Join one, or try again later.", most)};
    }
    Archive* archive = hub_->archive();
    std::string code;
    while (code.empty() || byCode_.contains(code) ||
           (archive != nullptr && (archive->store().hasRoom(code) || !archive->store().claim(code)))) {
        code = randomCode(kCodeLength);
    }
    const auto room = std::make_shared<Room>(*hub_, code, setup);
    return byCode_[room->code()] = room;
}

void Rooms::forget(const Room& room) {
    if (Archive* archive = hub_->archive()) {
        archive->store().release(room.code());
    }
    byCode_.erase(room.code());
}

void Rooms::noteIdle(const Room& room) {
    idle_.insert(room.code());
    unloading_.setFor(hub_->now());
}

std::shared_ptr<Room> Rooms::withCode(std::string_view code) {
    const auto found = byCode_.find(uppered(code));
    return found == byCode_.end() ? load(uppered(code)) : found->second;
}

std::shared_ptr<Room> Rooms::withToken(std::string_view token) {
    const std::string hash = hashOfToken(token);
    if (const auto found = byTokenHash_.find(hash); found != byTokenHash_.end()) {
        return found->second.room->shared_from_this();
    }
    const auto code = hub_->archive() != nullptr ? hub_->archive()->store().codeOfToken(hash) : std::nullopt;
    return code ? withCode(*code) : nullptr;
}

std::shared_ptr<Room> Rooms::load(const std::string& code) {
    Archive* archive = hub_->archive();
    const std::optional<SavedRoom> saved = archive != nullptr ? archive->store().room(code) : std::nullopt;
    if (!saved || saved->touched < archive->expiryLine()) {
        return nullptr;
    }
    if (!archive->store().claim(code)) {
        throw Refusal{"That game is open in another terminal."};
    }
    try {
        const RoomRecord record = decodeRoom(saved->record, archive->games());
        const auto room = std::make_shared<Room>(*hub_, code, record.setup);
        room->restore(record, saved->run,
                      saved->run.empty() ? std::nullopt : std::optional{archive->run(saved->run)});
        noteIdle(*room);
        return byCode_[room->code()] = room;
    } catch (const Refusal&) {
        archive->store().release(code);
        throw;
    }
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

void Rooms::registerToken(Room& room, const std::string& tokenHash) {
    byTokenHash_[tokenHash].room = &room;
}

void Rooms::revokeToken(const std::string& tokenHash) {
    setAbsent(tokenHash, false);
    byTokenHash_.erase(tokenHash);
}

void Rooms::setAbsent(const std::string& tokenHash, bool absent) {
    std::optional<Time>& expiry = byTokenHash_.at(tokenHash).expiry;
    if (expiry) {
        absences_.erase({*expiry, tokenHash});
        expiry.reset();
    }
    if (absent) {
        expiry = hub_->now() + kSeatKeptFor;
        absences_.emplace(*expiry, tokenHash);
    }
    if (absences_.empty()) {
        seatExpiry_.cancel();
    } else {
        seatExpiry_.setFor(absences_.begin()->first);
    }
}

void Rooms::expireSeat() {
    const std::string tokenHash = absences_.begin()->second;
    const std::shared_ptr<Room> room = byTokenHash_.at(tokenHash).room->shared_from_this();
    if (room->isAttended() || hub_->archive() == nullptr) {
        room->expire(tokenHash);
    } else {
        room->unload();
    }
}

void Rooms::unloadIdle() {
    for (const std::string& code : std::exchange(idle_, {})) {
        const auto found = byCode_.find(code);
        if (found != byCode_.end() && found->second->visitors().empty() && hub_->archive() != nullptr) {
            const std::shared_ptr<Room> room = found->second;
            room->unload();
        }
    }
}

void Rooms::expireSaved() {
    Store& store = hub_->archive()->store();
    int expired = 0;
    try {
        for (const SavedRoom& saved :
             store.roomsTouchedBefore(hub_->archive()->expiryLine(), kExpiredAtOnce)) {
            if (!byCode_.contains(saved.code) && store.claim(saved.code)) {
                store.removeRoom(saved.code);
                store.release(saved.code);
                ++expired;
            }
        }
    } catch (const StoreError&) {
        expired = 0;  // Whoever commits reports it, and the next round tries again.
    }
    savedExpiry_.setFor(hub_->now() + (expired > 0 ? Duration{100ms} : Duration{1h}));
}

}  // namespace warren::session
