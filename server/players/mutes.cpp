#include "server/players/mutes.hpp"

#include <algorithm>

#include "server/runtime/refusal.hpp"

namespace warren::players {
namespace {

constexpr std::size_t kMostMuted = 100;

bool isOrWasCalled(const Person& muted, const Person& other) {
    return muted.is(other) || muted.name == other.name;
}

}  // namespace

bool Mutes::covers(const Person& speaker) const {
    const auto isSpeaker = [&speaker](const Person& other) { return other.is(speaker); };
    return std::ranges::any_of(mutes_, [&](const Mute& mute) {
        const bool loggedOutSince = speaker.first != PlayerId::None && speaker.first == mute.person.id;
        return isOrWasCalled(mute.person, speaker) || loggedOutSince ||
               (mute.person.address == speaker.address && speaker.first > mute.latest &&
                std::ranges::none_of(excepted_, isSpeaker));
    });
}

const Person* Mutes::named(std::string_view name) const {
    const Mute* mute = findCalled(mutes_, name, &Mute::person);
    return mute == nullptr ? nullptr : &mute->person;
}

void Mutes::add(const Person& other, PlayerId latest) {
    if (mutes_.size() >= kMostMuted) {
        throw Refusal{Reason::TooManyMuted, {}, kMostMuted};
    }
    for (const Mute& mute : mutes_) {
        latest = mute.person.is(other) && mute.person.address == other.address ? mute.latest : latest;
    }
    std::erase_if(mutes_, [&](const Mute& mute) { return mute.person.is(other); });
    mutes_.push_back({other, latest});
}

void Mutes::remove(const Person& other) {
    std::erase_if(mutes_, [&](const Mute& mute) { return isOrWasCalled(mute.person, other); });
    except(other);
}

void Mutes::except(const Person& other) {
    if (covers(other)) {
        if (excepted_.size() == kMostMuted) {
            excepted_.erase(excepted_.begin());
        }
        excepted_.push_back(other);
    }
}

}  // namespace warren::players
