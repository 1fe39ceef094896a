#include "server/match/undo_history.hpp"

#include <utility>

namespace warren::match {

void UndoHistory::push(game::Action action, const game::Game& game) {
    constexpr std::size_t kForgotten = ActionHistory::kActionsAWord;
    actions_.push(action);
    if (actions_.size() < kDepth + kForgotten) {
        return;
    }
    if (snapshots_.empty()) {
        snapshots_.push_back({0, game::Playthrough{game}});
    }
    while (snapshots_.size() > 1 && snapshots_[1].after <= kForgotten) {
        snapshots_.erase(snapshots_.begin());
    }
    playUpTo(snapshots_.front(), kForgotten);
    for (Snapshot& snapshot : snapshots_) {
        snapshot.after -= kForgotten;
    }
    actions_.forgetFirstWord();
}

game::Playthrough UndoHistory::pop(const game::Game& game) {
    // To copy a world costs about as much as a few moves.
    constexpr std::size_t kShortestGap = 4;
    actions_.pop();
    const std::size_t present = actions_.size();
    if (snapshots_.empty()) {
        snapshots_.push_back({0, game::Playthrough{game}});
    }
    while (snapshots_.back().after > present) {
        snapshots_.pop_back();
    }
    for (;;) {
        Snapshot next{snapshots_.back().after, snapshots_.back().play.clone()};
        const std::size_t gap = present - next.after;
        playUpTo(next, gap <= kShortestGap ? present : present - (gap / 2));
        if (gap <= kShortestGap) {
            return std::move(next.play);
        }
        snapshots_.push_back(std::move(next));
        thinOut();
    }
}

void UndoHistory::playUpTo(Snapshot& snapshot, std::size_t count) const {
    for (; snapshot.after < count; ++snapshot.after) {
        snapshot.play.act(actions_[snapshot.after]);
    }
}

// A gap may be as long as its distance from the present: the undos that lead back to it pay for crossing it.
void UndoHistory::thinOut() {
    for (std::size_t i = snapshots_.size() - 1; i >= 2; --i) {
        if (snapshots_[i].after - snapshots_[i - 2].after <= actions_.size() - snapshots_[i].after) {
            snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(i) - 1);
        }
    }
}

}  // namespace warren::match
