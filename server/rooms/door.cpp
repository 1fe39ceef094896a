#include "server/rooms/door.hpp"

#include <algorithm>

namespace warren::rooms {
namespace {

constexpr std::size_t kMostRemembered = 64;

void putFirst(std::vector<Person>& people, const Person& person) {
    people.insert(people.begin(), person);
    people.resize(std::min(people.size(), kMostRemembered));
}

// A client that was turned away may have closed, and come again under the same name.
auto sameAs(const Person& person) {
    return [&person](const Person& other) {
        return other.is(person) || (other.name == person.name && other.address == person.address);
    };
}

}  // namespace

match::Identity identityOf(const Person& person) {
    return {person.address, person.account, person.key};
}

Person personOf(const std::string& name, const match::Identity& identity) {
    return {.name = name, .address = identity.address, .account = identity.account, .key = identity.key};
}

Door::Door(const match::DoorRecord& record) : isLocked_{record.isLocked} {
    for (const auto& [name, identity] : record.kicked) {
        kicked_.push_back(personOf(name, identity));
    }
}

match::DoorRecord Door::record() const {
    match::DoorRecord record{isLocked_};
    for (const Person& person : kicked_) {
        record.kicked.push_back({person.name, identityOf(person)});
    }
    return record;
}

Door::Verdict Door::verdictOn(const Person& newcomer) const {
    if (std::ranges::any_of(admitted_, sameAs(newcomer))) {
        return Verdict::Open;
    }
    if (std::ranges::any_of(kicked_, sameAs(newcomer))) {
        return Verdict::Kicked;
    }
    if (kickedFrom(newcomer.address) != nullptr) {
        return Verdict::KickedAddress;
    }
    return isLocked_ ? Verdict::Locked : Verdict::Open;
}

const Person* Door::kickedFrom(std::string_view address) const {
    const auto found = std::ranges::find(kicked_, address, &Person::address);
    return found == kicked_.end() || address.empty() ? nullptr : &*found;
}

void Door::setLocked(bool locked) {
    isLocked_ = locked;
    if (locked) {
        admitted_.clear();
    }
    waiting_.clear();
}

void Door::kick(const Person& person) {
    std::erase_if(admitted_, sameAs(person));
    std::erase_if(leavers_, sameAs(person));
    // Each address that they were at stays barred, once.
    std::erase_if(kicked_, [&person](const Person& other) {
        return other.is(person) && other.address == person.address;
    });
    putFirst(kicked_, person);
}

bool Door::admit(const Person& person) {
    const bool pardons = std::ranges::any_of(kicked_, sameAs(person));
    // The address stays barred, since a classmate may only have had the same name.
    for (Person& kicked : kicked_) {
        if (sameAs(person)(kicked)) {
            kicked = Person{.address = kicked.address};
        }
    }
    noteAdmitted(person);
    return pardons;
}

void Door::letBackIn(const Person& person) {
    noteAdmitted(person);
    admitted_.front().name.clear();
}

bool Door::noteWaiting(const Person& person) {
    const bool isNew = std::erase_if(waiting_, sameAs(person)) == 0;
    putFirst(waiting_, person);
    return isNew;
}

void Door::noteEntry(const Person& person) {
    if (std::ranges::any_of(admitted_, sameAs(person))) {
        letBackIn(person);
    }
}

void Door::noteLeaving(const Person& person) {
    std::erase_if(leavers_, [&person](const Person& other) { return other.name == person.name; });
    putFirst(leavers_, person);
}

void Door::noteAdmitted(const Person& person) {
    std::erase_if(waiting_, sameAs(person));
    std::erase_if(admitted_, sameAs(person));
    putFirst(admitted_, person);
}

}  // namespace warren::rooms
