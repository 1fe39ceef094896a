#include "server/app/audience.hpp"

#include <algorithm>
#include <utility>

namespace warren::app {

void Audience::add(Session& session) {
    // At the back, where those are who have had their turn.
    session.membership() = {shared_from_this(), endOfPosts_, worldChanges_,
                            members_.insert(members_.end(), &session)};
}

void Audience::remove(Session& session) {
    const Membership left = std::exchange(session.membership(), {});
    members_.erase(left.place);
    turnsLeft_ = std::min(turnsLeft_, members_.size());
    if (left.nextPost != endOfPosts_) {
        noteCaughtUp();
    }
}

void Audience::dissolve() {
    while (!members_.empty()) {
        remove(*members_.front());
    }
}

void Audience::post(Post post) {
    if (posts_.size() == kMostPosts) {
        posts_.erase(posts_.begin(), posts_.begin() + (kMostPosts / 2));
    }
    if (std::holds_alternative<rooms::Started>(post.what)) {
        lastStart_ = endOfPosts_;
    }
    if (std::holds_alternative<rooms::Started>(post.what) ||
        std::holds_alternative<rooms::Ended>(post.what)) {
        afterLastPhase_ = endOfPosts_ + 1;
    }
    posts_.push_back(std::move(post));
    ++endOfPosts_;
    readersLeft_ = members_.size();
    turnsLeft_ = members_.size();
}

void Audience::noteWorldChange(Session* actor) {
    ++worldChanges_;
    turnsLeft_ = members_.size();
    if (actor != nullptr) {
        actor->membership().worldChanges = worldChanges_;
    }
}

void Audience::close(std::unique_ptr<Room> room, Eviction why) {
    closedRoom_ = std::move(room);
    closing_ = why;
    turnsLeft_ = members_.size();
}

bool Audience::tell(Session& member, bool insists) {
    Membership& own = member.membership();
    Observer& observer = member.observer();
    if (std::exchange(own.worldChanges, worldChanges_) != worldChanges_) {
        observer.worldChanged();
    }
    if (own.nextPost == endOfPosts_) {
        return true;
    }
    const std::uint64_t first = endOfPosts_ - posts_.size();
    if (constexpr std::uint64_t kLatest = 16;
        endOfPosts_ - own.nextPost > kLatest && observer.isFullScreen()) {
        skipTo(member, endOfPosts_ - kLatest);
    }
    while (own.nextPost != endOfPosts_) {
        if (!insists && observer.isBehind()) {
            return false;
        }
        if (own.nextPost >= first) {
            tell(member, posts_[own.nextPost - first], own.nextPost);
            ++own.nextPost;
            continue;
        }
        observer.told(Skipped{first - own.nextPost});
        skipTo(member, first);
    }
    noteCaughtUp();
    return true;
}

// An observer shows the room as it is now, so a start or an end that a later game has overtaken is left out.
void Audience::tell(Session& member, const Post& post, std::uint64_t number) const {
    Observer& observer = member.observer();
    const players::Player& listener = member.player();
    if (const auto* notice = std::get_if<Notice>(&post.what)) {
        if (post.source && !listener.hears(*post.source)) {
            if (!std::holds_alternative<Message>(*notice)) {
                observer.detailsChanged();
            }
        } else if (!post.skipsSource || !post.source || post.source->id != listener.id) {
            observer.told(*notice);
        }
    } else if (std::holds_alternative<rooms::GraceEnded>(post.what)) {
        observer.detailsChanged();
    } else if (std::holds_alternative<rooms::Started>(post.what) && number == lastStart_) {
        member.noteGame();
        observer.gameStarted();
    } else if (std::holds_alternative<rooms::Ended>(post.what) && number >= lastStart_ &&
               !room_->isUnderWay()) {
        observer.gameEnded();
    }
}

void Audience::skipTo(Session& member, std::uint64_t post) const {
    if (std::exchange(member.membership().nextPost, post) >= afterLastPhase_ || afterLastPhase_ > post) {
        return;
    }
    // The last start or end was among those skipped.
    if (room_->isUnderWay()) {
        member.noteGame();
        member.observer().gameStarted();
    } else {
        member.observer().gameEnded();
    }
}

void Audience::noteCaughtUp() {
    if (--readersLeft_ == 0) {
        posts_ = std::vector<Post>{};
    }
}

Session* Audience::takeNextInTurn() {
    if (turnsLeft_ == 0) {
        return nullptr;
    }
    --turnsLeft_;
    members_.splice(members_.end(), members_, members_.begin());
    return members_.back();
}

}  // namespace warren::app
