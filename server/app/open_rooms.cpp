#include "server/app/open_rooms.hpp"

#include <tuple>
#include <utility>

#include "common/text.hpp"

namespace warren::app {

OpenRooms::OpenRooms(rooms::RoomContext context, storage::RoomRepository& saved, GameLibrary& games,
                     const ServerPolicy& policy)
    : context_{std::move(context)}, saved_{&saved}, games_{&games}, policy_{&policy} {}

void OpenRooms::open(rooms::RestoredRoom restored, const Callback<Room*>& done) {
    const auto finish = [this, room = std::make_shared<rooms::RestoredRoom>(std::move(restored)),
                         done](const storage::Claim& claim) {
        if (rooms_.size() >= policy_->mostRooms) {
            throw Refusal{Reason::TooManyRooms, {}, static_cast<long long>(policy_->mostRooms)};
        }
        done(add(claim, std::move(*room)));
    };
    saved_->claimNewCode(done.after<storage::Claim>(finish));
}

void OpenRooms::load(const std::string& code, const Worker::Owner& owner, const Callback<Room*>& done) {
    if (Room* room = find(code)) {
        done(room);
        return;
    }
    const Callback<Room*> loaded{readsCancelled_, [this, code, owner](Result<Room*> room) {
                                     tellWaiters(code, owner, std::move(room));
                                 }};
    const auto finish = [this, owner, loaded](storage::ClaimedRoom saved) {
        saved.claim ? restore(std::move(saved), owner, loaded) : loaded(nullptr);
    };
    loading_[code].push_back(done);
    if (loading_[code].size() == 1) {
        saved_->load(code, expiryLine(), loaded.after<storage::ClaimedRoom>(finish));
    }
}

void OpenRooms::restore(storage::ClaimedRoom saved, const Worker::Owner& owner, const Callback<Room*>& done) {
    games_->noteLoaded(saved.record.setup.game);
    const auto work = [record = std::make_shared<match::RoomRecord>(std::move(saved.record))](
                          const std::stop_token& /*stop*/) {
        return rooms::RestoredRoom{std::move(*record)};
    };
    const auto finish = [this, claim = saved.claim, done](rooms::RestoredRoom room) {
        done(add(claim, std::move(room)));
    };
    context_.runs.worker->compute(Worker::Lane::Replays, owner, work,
                                  done.after<rooms::RestoredRoom>(finish));
}

// There may be a crowd of them, and the room may be gone again by a later one's turn.
void OpenRooms::tellWaiters(const std::string& code, const Worker::Owner& owner, Result<Room*> loaded) {
    const std::optional<Refusal> refusal =
        loaded.refusal() != nullptr ? std::optional{*loaded.refusal()} : std::nullopt;
    const bool isFound = !refusal && loaded.take() != nullptr;
    for (const auto entry = loading_.extract(code); const Callback<Room*>& waiter : entry.mapped()) {
        waiters_.add([this, refusal, waiter, isFound, code, owner] {
            if (refusal) {
                waiter(*refusal);
            } else {
                isFound ? load(code, owner, waiter) : waiter(nullptr);
            }
        });
    }
    waiters_.run();
}

Room* OpenRooms::find(const std::string& code) const {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second.room.get();
}

RoomList OpenRooms::listed() const {
    constexpr std::size_t kMostListed = 100;
    RoomList listed;
    for (const auto& group : listed_) {
        for (auto entry = group.begin(); entry != group.end() && listed.size() < kMostListed; ++entry) {
            listed.push_back(entry->second);
        }
    }
    return listed;
}

std::vector<Room*> OpenRooms::latelyWaiting() const {
    constexpr std::chrono::minutes kLately{2};
    std::vector<Room*> found;
    for (const auto& [code, time] : waiting_) {
        if (Room* room = find(code); room != nullptr && context_.runs.alarms->now() - time < kLately) {
            found.push_back(room);
        }
    }
    return found;
}

std::vector<Room*> OpenRooms::watchedSoloGamesOf(const std::string& name) const {
    std::vector<Room*> found;
    for (const auto& [code, entry] : rooms_) {
        if (const rooms::Seating& seating = entry.room->seating();
            !seating.watchers().empty() && !seating.isAttended() && entry.room->rules().isForOne() &&
            lowered(seating.hostName()) == lowered(name)) {
            found.push_back(entry.room.get());
        }
    }
    return found;
}

void OpenRooms::noteWaiting(const Room& room) {
    constexpr std::size_t kMostKept = 32;
    if (room.isWaitingForPublicVersus()) {
        std::erase_if(waiting_, [&room](const auto& entry) { return entry.first == room.code(); });
        waiting_.emplace_front(room.code(), context_.runs.alarms->now());
        waiting_.resize(std::min(waiting_.size(), kMostKept));
    }
}

void OpenRooms::noteIdle(const Room& room) {
    idle_.insert(room.code());
    if (!idleness_.isSet()) {
        idleness_.setFor(context_.runs.alarms->now());
    }
}

void OpenRooms::noteSeats(const Room& room) {
    auto& group = listed_.at(room.rules().isForOne() ? 1 : 0);
    if (!room.seating().isAttended()) {
        group.erase(room.code());
        noteIdle(room);
    } else if (room.setup().isUnlisted()) {
        group.erase(room.code());
    } else {
        group.emplace(room.code(), &room);
        noteWaiting(room);
    }
}

std::unique_ptr<Room> OpenRooms::remove(const Room& room) {
    std::unique_ptr<Room> removed = std::move(rooms_.extract(room.code()).mapped().room);
    removed->halt();
    return removed;
}

Room* OpenRooms::add(const storage::Claim& claim, rooms::RestoredRoom restored) {
    Entry entry{claim, std::make_unique<Room>(context_, *claim, std::move(restored))};
    noteIdle(*entry.room);
    return rooms_.emplace(*claim, std::move(entry)).first->second.room.get();
}

void OpenRooms::putIdleAside() {
    for (const TimeSlice slice{*context_.runs.alarms}; !idle_.empty() && !slice.isOver();) {
        Room* room = find(idle_.extract(idle_.begin()).value());
        if (room != nullptr && !room->seating().isAttended() && room->seating().watchers().empty()) {
            std::ignore = room->putAside();  // Nobody is there to be told.
            remove(*room);
        }
    }
    if (!idle_.empty()) {
        idleness_.setFor(context_.runs.alarms->now());
    }
}

}  // namespace warren::app
