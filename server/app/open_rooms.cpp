#include "server/app/open_rooms.hpp"

namespace warren::app {

OpenRooms::OpenRooms(rooms::RoomContext context, storage::RoomRepository& saved, const ServerPolicy& policy)
    : context_{std::move(context)}, saved_{&saved}, policy_{&policy} {}

void OpenRooms::open(match::RoomRecord record, const Callback<Room*>& done) {
    const auto finish = [this, record = std::move(record), done](const storage::Claim& claim) {
        if (rooms_.size() >= policy_->mostRooms) {
            throw Refusal{Reason::TooManyRooms, {}, static_cast<long long>(policy_->mostRooms)};
        }
        done(add(claim, record));
    };
    saved_->claimNewCode(done.after<storage::Claim>(finish));
}

void OpenRooms::load(const std::string& code, const Callback<Room*>& done) {
    if (Room* room = find(code)) {
        done(room);
        return;
    }
    const auto tellWaiters = [this, code](Result<Room*> room) {
        const std::vector<Callback<Room*>> waiting = std::move(loading_[code]);
        loading_.erase(code);
        for (const Callback<Room*>& waiter : waiting) {
            waiter(room.refusal() != nullptr ? Result<Room*>{*room.refusal()} : room.take());
        }
    };
    const Callback<Room*> loaded{readsCancelled_, tellWaiters};
    const auto finish = [this, loaded](storage::ClaimedRoom saved) {
        loaded(saved.claim ? add(saved.claim, std::move(saved.record)) : nullptr);
    };
    loading_[code].push_back(done);
    if (loading_[code].size() == 1) {
        saved_->load(code, expiryLine(), loaded.after<storage::ClaimedRoom>(finish));
    }
}

void OpenRooms::loadByToken(const std::string& tokenHash, const Callback<Room*>& done) {
    saved_->codeOfToken(tokenHash, done.after<std::string>([this, done](const std::string& code) {
        code.empty() ? done(nullptr) : load(code, done);
    }));
}

Room* OpenRooms::find(const std::string& code) const {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second.room.get();
}

RoomList OpenRooms::listed() const {
    constexpr std::size_t kMostListed = 100;
    RoomList listed;
    for (const bool isForOne : {false, true}) {
        for (auto entry = rooms_.begin(); entry != rooms_.end() && listed.size() < kMostListed; ++entry) {
            const Room& room = *entry->second.room;
            if (!room.setup().isUnlisted() && room.rules().isForOne() == isForOne &&
                room.seating().isAttended()) {
                listed.push_back(&room);
            }
        }
    }
    return listed;
}

void OpenRooms::noteIdle(const Room& room) {
    idle_.insert(room.code());
    idleness_.setFor(context_.runs.alarms->now());
}

Room* OpenRooms::add(const storage::Claim& claim, match::RoomRecord record) {
    Entry entry{claim, std::make_unique<Room>(context_, *claim, std::move(record))};
    noteIdle(*entry.room);
    return rooms_.emplace(*claim, std::move(entry)).first->second.room.get();
}

void OpenRooms::putIdleAside() {
    for (const std::string& code : std::exchange(idle_, {})) {
        if (Room* room = find(code); room != nullptr && room->seating().visitors().empty()) {
            std::ignore = room->putAside();  // Nobody is there to be told.
            remove(*room);
        }
    }
}

}  // namespace warren::app
