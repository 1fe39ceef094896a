#include "server/players/players.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::players {
namespace {

// With one of these, a name could look exactly like another's.
bool isInvisible(char32_t character) {
    return character == ' ' || character == 0xA0 || character == 0xAD ||
           (character >= 0x2000 && character <= 0x200D) || (character >= 0x205F && character <= 0x2064) ||
           character == 0x3000 || character == 0xFEFF;
}

void checkName(std::string_view name) {
    int length = 0;
    for (std::string_view rest = name; !rest.empty(); ++length) {
        const char32_t character = takeCharacter(rest).value_or(0);
        if (isInvisible(character) || !isPrintable(character)) {
            throw Refusal{Reason::NameNotOneWord};
        }
    }
    if (length > kLongestName || displayWidth(name) == 0) {
        throw Refusal{Reason::NameLength, {}, kLongestName};
    }
}

constexpr std::size_t kMostMuted = 100;
constexpr std::string_view kGuestStem = "guest";

auto matching(PlayerId speaker, std::string_view name) {
    return [speaker, low = lowered(name)](const auto& muted) {
        return muted.first == speaker || muted.second == low;
    };
}

}  // namespace

bool Names::isFree(std::string_view name) const {
    return !holders_.contains(lowered(name));
}

PlayerId Names::holderOf(std::string_view name) const {
    const auto found = holders_.find(lowered(name));
    return found == holders_.end() ? PlayerId::None : found->second;
}

std::string Names::takeNumbered(std::string_view stem, PlayerId holder) {
    constexpr unsigned long long kNumbers = 100'000'000;  // Keeps the name within its length.
    std::string name;
    while (name.empty() || !holders_.emplace(lowered(name), holder).second) {
        name = std::string{stem} + std::to_string(++lastNumbers_[std::string{stem}] % kNumbers);
    }
    return name;
}

std::string Names::takeAgain(const std::string& name) {
    return holders_.emplace(lowered(name), PlayerId::None).second
               ? name
               : takeNumbered(name.substr(0, name.find_last_not_of("0123456789") + 1));
}

void Names::exchange(std::string_view current, std::string_view wanted) {
    checkName(wanted);
    if (lowered(wanted) == lowered(current)) {
        return;
    }
    if (!holders_.emplace(lowered(wanted), holderOf(current)).second) {
        throw Refusal{Reason::NameTaken, {std::string{wanted}}};
    }
    release(current);
}

void Names::release(std::string_view name) {
    holders_.erase(lowered(name));
}

bool Player::hears(PlayerId speaker, std::string_view speakersName) const {
    return muted.empty() || std::ranges::none_of(muted, matching(speaker, speakersName));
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
    std::erase_if(muted, matching(other.id, other.name));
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
