#include "server/app/progress_book.hpp"

#include <algorithm>
#include <utility>

#include "server/app/ladder.hpp"

namespace warren::app {
namespace {

// A seat's token brings the first id back.
std::uint64_t keyOfGuest(const players::Player& player) {
    return player.visit != 0 ? player.visit : static_cast<std::uint64_t>(player.first);
}

}  // namespace

const ProgressBook::Pointer& ProgressBook::of(Session& session) {
    const Pointer& shared = attach(session);
    if (!shared) {
        return none_;
    }
    shared->marks.makeFor(games_->catalogue(), shared->progress);
    return shared;
}

void ProgressBook::whenLoaded(Session& session, const std::function<void()>& next) {
    if (const Pointer& shared = attach(session); shared && !shared->isLoaded) {
        load(shared, [done = session.await<bool>([next](bool /*isLoaded*/) { next(); })] { done(true); });
    } else {
        next();
    }
}

void ProgressBook::startLoading(Session& session) {
    if (const Pointer& shared = attach(session); shared && !shared->isLoaded && shared->waiting.empty()) {
        load(shared, [] {});
    }
}

void ProgressBook::add(Session& session, players::Progress change) {
    apply(*attachOrMake(session), std::move(change));
}

void ProgressBook::noteEnding(Session& session) {
    const Room& room = *session.room();
    players::Progress change = changeInGame(session);
    if (session.solo()->play().state().moves > 0) {
        change.lastRun = room.run()->id();
    }
    if (const players::Day day = today();
        session.solo()->isWon() && games_->dayOfGame(room.namedGame()) == dayOf(day)) {
        change.days.insert(day);
    }
    add(session, std::move(change));
    climb(session);
}

void ProgressBook::noteLeaving(Session& session) {
    if (players::Progress change = changeInGame(session); !change.games.empty()) {
        add(session, std::move(change));
    }
}

const ProgressBook::Pointer& ProgressBook::attach(Session& session) {
    const players::Player& player = session.player();
    const bool isStored = player.account != 0 || !policy_->isOnline;
    Pointer& own = session.sharedProgress();
    if (own && own->account == player.account && own->name == (isStored ? player.name : "")) {
        return own;
    }
    const auto kept = guests_.find(keyOfGuest(player));
    const Pointer returning = kept != guests_.end() ? kept->second : nullptr;
    const Pointer former = own ? own : returning;
    own = isStored ? open(player.name, player.account) : returning;
    if (isStored && former && former->name.empty()) {
        // Emptied, so that whoever is a guest on that page next does not start with it.
        mergeGuest(session, std::exchange(*former, {}));
    }
    return own;
}

const ProgressBook::Pointer& ProgressBook::attachOrMake(Session& session) {
    if (!attach(session)) {
        session.sharedProgress() = std::make_shared<SharedProgress>();
        keepForReturn(keyOfGuest(session.player()), session.sharedProgress());
    }
    return session.sharedProgress();
}

ProgressBook::Pointer ProgressBook::open(const std::string& name, players::AccountId account) {
    if (open_.size() >= sweepAt_) {
        std::erase_if(open_, [](const auto& entry) { return entry.second.expired(); });
        sweepAt_ = (2 * open_.size()) + 1;
    }
    std::weak_ptr<SharedProgress>& known = open_[{account, name}];
    Pointer shared = known.lock();
    if (!shared) {
        known = shared = std::make_shared<SharedProgress>();
        shared->name = name;
        shared->account = account;
        shared->isLoaded = false;
    }
    return shared;
}

void ProgressBook::keepForReturn(std::uint64_t key, const Pointer& shared) {
    constexpr std::size_t kMostKept = 4000;
    if (guests_.insert_or_assign(key, shared).second) {
        guestsInOrder_.push_back(key);
    }
    if (guestsInOrder_.size() > kMostKept) {
        guests_.erase(guestsInOrder_.front());
        guestsInOrder_.pop_front();
    }
}

void ProgressBook::load(const Pointer& shared, std::function<void()> next) {
    shared->waiting.push_back(std::move(next));
    if (shared->waiting.size() > 1) {
        return;
    }
    const auto finish = [shared](Result<players::Progress> read) {
        if (const Refusal* refusal = read.refusal()) {
            shared->unreadable = *refusal;
        } else {
            const players::Progress since = std::exchange(shared->progress, read.take());
            shared->progress.merge(since);
            shared->marks = {};
        }
        shared->isLoaded = true;
        for (const std::function<void()>& waiter : std::exchange(shared->waiting, {})) {
            waiter();
        }
    };
    saved_->read(shared->name, {readsCancelled_, finish});
}

void ProgressBook::apply(SharedProgress& shared, players::Progress change) {
    shared.progress.merge(change);
    shared.marks.note(change, shared.progress);
    if (!shared.name.empty()) {
        saved_->add(shared.name, std::move(change));
    }
}

void ProgressBook::mergeGuest(Session& session, SharedProgress guest) {
    const Pointer& own = session.sharedProgress();
    const std::optional<players::Ladder> ladder = std::exchange(guest.progress.ladder, std::nullopt);
    own->lastStep = guest.lastStep;
    apply(*own, std::move(guest.progress));
    if (!ladder) {
        return;
    }
    // A first try on a new device must not cost them their rung.
    const auto keepHigher = [this, shared = own.get(), ladder = *ladder] {
        if (shared->unreadable) {
            return;
        }
        const players::Ladder stored = shared->progress.placeOnLadder();
        players::Ladder kept = ladder.rung >= stored.rung ? ladder : stored;
        kept.highest = std::max(ladder.highest, stored.highest);
        apply(*shared, {.ladder = kept});
    };
    own->isLoaded ? keepHigher() : load(own, keepHigher);
}

players::Progress ProgressBook::changeInGame(const Session& session) const {
    const game::NamedGame& game = session.room()->namedGame();
    if (!games_->isListed(game)) {
        return {};
    }
    const match::SoloMatch& solo = *session.solo();
    players::GameProgress played{solo.furthestLevel()};
    if (solo.isWon()) {
        played.best = players::GameProgress::Win{solo.wasAssisted(), solo.play().state().moves};
    }
    return {.games = {{game.game->version(), played}}, .lastGame = game.game->version()};
}

void ProgressBook::climb(Session& session) {
    SharedProgress& shared = *of(session);
    const players::Ladder before = shared.progress.placeOnLadder();
    if (before.puzzle == session.room()->namedGame().name) {
        const int rung =
            std::clamp(before.rung + climbAfter(*session.solo(), before.par), 1, players::Ladder::kTop);
        shared.lastStep = {session.room()->run()->id(), before.rung, rung};
        add(session, {.ladder = players::Ladder{rung, std::max(rung, before.highest)}});
    }
}

}  // namespace warren::app
