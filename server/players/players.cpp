#include "server/players/players.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::players {
namespace {

constexpr std::size_t kMostMuted = 100;
constexpr std::string_view kGuestStem = "guest";

auto matching(const Player& speaker) {
    return [&speaker](const auto& muted) {
        return muted.first == speaker.id || muted.second == lowered(speaker.name);
    };
}

}  // namespace

bool Player::hears(const Player& speaker) const {
    return std::ranges::none_of(muted, matching(speaker));
}

void Player::mute(const Player& other) {
    if (other.id == id) {
        throw Refusal{Reason::MutingYourself};
    }
    if (muted.size() >= kMostMuted) {
        throw Refusal{Reason::TooManyMuted, {}, kMostMuted};
    }
    std::erase_if(muted, [&](const auto& entry) { return entry.first == other.id; });
    muted.emplace_back(other.id, lowered(other.name));
}

void Player::unmute(const Player& other) {
    std::erase_if(muted, matching(other));
}

Player& Players::addGuest() {
    const PlayerId id{++lastId_};
    return players_[id] = {id, names_->takeNumbered(kGuestStem, id)};
}

void Players::remove(const Player& player) {
    names_->release(player.name);
    players_.erase(PlayerId{player.id});
}

Player* Players::named(std::string_view name) {
    const auto found = players_.find(names_->holderOf(name));
    return found == players_.end() ? nullptr : &found->second;
}

void Players::rename(Player& player, std::string_view name) {
    names_->exchange(player.name, name);
    player.name = name;
    player.choseName = true;
}

void Players::renameIfFree(Player& player, std::string_view name) {
    if (names_->isFree(name)) {
        rename(player, name);
    }
}

void Players::makeGuest(Player& player) {
    names_->release(std::exchange(player.name, names_->takeNumbered(kGuestStem, player.id)));
    player.choseName = false;
}

}  // namespace warren::players
