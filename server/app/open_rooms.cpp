#include "server/app/open_rooms.hpp"

namespace warren::app {
namespace {

constexpr std::size_t kMostRoomsListed = 100;

rooms::RoomState stateOf(storage::LoadedRoom loaded) {
    const storage::RoomRecord& record = loaded.record;
    rooms::RoomState state{{}, record.host, std::move(loaded.run), record.runId, record.runStarted};
    for (const storage::SeatRecord& at : record.seats) {
        state.occupants.push_back({at.seat, at.name, at.tokenHash, at.skill, at.ghostOf, at.wasConnected});
    }
    if (loaded.ghost) {
        state.ghostScript = lastAttemptOf(*loaded.ghost);
    }
    return state;
}

}  // namespace

OpenRooms::OpenRooms(rooms::RoomContext context, storage::RoomRepository& saved, const ServerPolicy& policy)
    : context_{std::move(context)}, saved_{&saved}, policy_{&policy} {
    expiry_.setFor(context_.runs.alarms->now());
}

void OpenRooms::open(match::Setup setup, std::optional<rooms::RoomState> state,
                     const Callback<rooms::Room*>& done) {
    const auto finish = [this, setup = std::move(setup), state = std::move(state),
                         done](Result<std::string> code) {
        if (const Refusal* refusal = code.refusal()) {
            done(*refusal);
        } else if (rooms_.size() >= policy_->mostRooms) {
            saved_->release(code.take());
            done(Refusal{Reason::TooManyRooms, {}, static_cast<long long>(policy_->mostRooms)});
        } else {
            done(add(code.take(), setup, state));
        }
    };
    saved_->claimNewCode({done.cancelled, finish});
}

void OpenRooms::load(const std::string& code, Callback<rooms::Room*> done) {
    if (rooms::Room* room = find(code)) {
        done(room);
        return;
    }
    const auto finish = [this, code](Result<std::optional<storage::LoadedRoom>> result) {
        Result<rooms::Room*> room = restore(code, std::move(result));
        const auto waiting = loading_.extract(code);
        for (const Callback<rooms::Room*>& waiter : waiting.mapped()) {
            waiter(room.refusal() != nullptr ? Result<rooms::Room*>{*room.refusal()} : room.take());
        }
    };
    std::vector<Callback<rooms::Room*>>& waiters = loading_[code];
    waiters.push_back(std::move(done));
    if (waiters.size() == 1) {
        saved_->load(code, expiryLine(), {readsCancelled_, finish});
    }
}

rooms::Room* OpenRooms::find(std::string_view code) const {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second.get();
}

std::vector<const rooms::Room*> OpenRooms::listed() const {
    std::vector<const rooms::Room*> listed;
    for (const bool isForOne : {false, true}) {
        for (auto entry = rooms_.begin(); entry != rooms_.end() && listed.size() < kMostRoomsListed;
             ++entry) {
            const rooms::Room& room = *entry->second;
            if (!room.setup().isUnlisted() && room.rules().isForOne() == isForOne &&
                room.seating().isAttended()) {
                listed.push_back(&room);
            }
        }
    }
    return listed;
}

void OpenRooms::noteIdle(const rooms::Room& room) {
    idle_.insert(room.code());
    idleness_.setFor(context_.runs.alarms->now());
}

void OpenRooms::remove(const rooms::Room& room) {
    saved_->release(room.code());
    rooms_.erase(rooms_.find(room.code()));
}

Result<rooms::Room*> OpenRooms::add(const std::string& code, match::Setup setup,
                                    std::optional<rooms::RoomState> state) {
    try {
        auto room = state ? std::make_unique<rooms::Room>(context_, code, std::move(setup), std::move(*state))
                          : std::make_unique<rooms::Room>(context_, code, std::move(setup));
        noteIdle(*room);
        const std::string_view key = room->code();
        return rooms_.emplace(key, std::move(room)).first->second.get();
    } catch (const Refusal& refusal) {
        saved_->release(code);
        return refusal;
    }
}

Result<rooms::Room*> OpenRooms::restore(const std::string& code,
                                        Result<std::optional<storage::LoadedRoom>> result) {
    if (const Refusal* refusal = result.refusal()) {
        return *refusal;
    }
    std::optional<storage::LoadedRoom> loaded = result.take();
    if (!loaded) {
        return {nullptr};
    }
    match::Setup setup = loaded->record.setup;
    return add(code, std::move(setup), stateOf(std::move(*loaded)));
}

void OpenRooms::putIdleAside() {
    for (const std::string& code : std::exchange(idle_, {})) {
        if (rooms::Room* room = find(code); room != nullptr && room->seating().visitors().empty()) {
            std::ignore = room->putAside();  // Nobody is there to be told.
            remove(*room);
        }
    }
}

// A failure is reported by whoever saves next, and the next round tries again.
void OpenRooms::expireSaved() {
    using namespace std::chrono_literals;
    const auto finish = [this](Result<int> expired) {
        const bool mayBeMore = expired.refusal() == nullptr && expired.take() > 0;
        expiry_.setFor(context_.runs.alarms->now() + (mayBeMore ? Duration{100ms} : Duration{1h}));
    };
    saved_->expire(expiryLine(), {readsCancelled_, finish});
}

}  // namespace warren::app
