#include "server/app/session.hpp"

namespace warren::app {

bool Session::isIn(Scope scope) const {
    const bool isAtTable = seat_ && solo() == nullptr;
    switch (scope) {
        case Scope::Unseated: return !seat_ && !replay_ && !editor_;
        case Scope::InRoom: return !isInLobby();
        case Scope::Solo: return solo() != nullptr && !replay_;
        case Scope::Table: return isAtTable;
        case Scope::Company: return !isInLobby() && !editor_ && !isIn(Scope::Solo);
        case Scope::Replay: return replay_ != nullptr;
        case Scope::BetweenGames: return !replay_ && !editor_ && !isAtTable && !isPlaying();
        case Scope::Editor: return editor_ != nullptr;
        case Scope::Anywhere: break;
    }
    return true;
}

void Session::noteGame() {
    constexpr std::size_t kManyCells = 20'000;
    const game::Game* game = room_ != nullptr ? &room_->game() : nullptr;
    game = replay_ ? replay_->record().game.game.get() : game;
    hasLargeFrames_ = game != nullptr && game->description().cells > kManyCells;
    follow(seat_.value_or(0));
}

const std::string& Session::payer() const {
    static const std::string kNobody;
    return isLimited_ ? origin_.address : kNobody;
}

Observer& Session::observer() const {
    static Observer nobody;
    return observer_ != nullptr ? *observer_ : nobody;
}

void Session::reply(Reply reply) {
    owesReply_ = false;
    observer().replied(std::move(reply));
}

void Session::attempt(const std::function<void()>& step) {
    owesReply_ = true;
    try {
        step();
    } catch (const Refusal& refusal) {
        owesReply_ = false;
        observer().replied(refusal);
    } catch (...) {
        observer().replied(Refusal{Reason::InternalError});  // So that the visitor is not left waiting.
        throw;
    }
    if (owesReply_) {
        reply(Done{});
    }
}

void Session::cancelWait() {
    if (std::exchange(wait_, Wait::Nothing) != Wait::Nothing) {
        task_.cancel();
        postponed_.reset();
    }
}

void Session::postpone(Alarms& alarms, Time until, const std::function<void()>& next) {
    const Callback<bool> done = await<bool>([next](bool /*isTime*/) { next(); }, Wait::Budget);
    postponed_ = std::make_unique<Alarm>(alarms, [done] { done(true); });
    postponed_->setFor(until);
}

}  // namespace warren::app
