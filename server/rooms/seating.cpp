#include "server/rooms/seating.hpp"

#include <tuple>
#include <utility>

#include "common/names.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::rooms {

const Occupant* Seating::findName(std::string_view name) const {
    const Occupant* exact = findBy(name, &Occupant::name);
    return exact != nullptr
               ? exact
               : findBy(true, [name](const Occupant& each) { return isSameName(each.name, name); });
}

const Occupant* Seating::findCalled(std::string_view name) const {
    const Occupant* named = findName(name);
    const Occupant* numbered =
        findBy(name, [](const Occupant& occupant) { return std::string{match::digitOf(occupant.seat)}; });
    // "1" is the seat, although it looks like the name "I".
    return numbered == nullptr || (named != nullptr && named->name == name) ? named : numbered;
}

const Occupant& Seating::called(std::string_view name) const {
    const Occupant* found = findCalled(name);
    if (found == nullptr) {
        throw Refusal{Reason::NoSuchPlayer, {std::string{name}}};
    }
    return *found;
}

std::vector<Seat> Seating::takenSeats() const {
    std::vector<Seat> seats(occupants_.size());
    std::ranges::transform(occupants_, seats.begin(), &Occupant::seat);
    return seats;
}

Seat Seating::firstFreeSeat() const {
    Seat seat = 0;
    while (find(seat) != nullptr) {
        ++seat;
    }
    return seat;
}

void Seating::add(Occupant occupant) {
    const auto place = std::ranges::lower_bound(occupants_, occupant.seat, {}, &Occupant::seat);
    occupants_.insert(place, std::move(occupant));
}

Occupant Seating::remove(Seat seat) {
    Occupant leaver = std::move(at(seat));
    occupants_.erase(occupants_.begin() + static_cast<std::ptrdiff_t>(indexOf(seat)));
    absentHost_ = absentHost_ == seat ? std::nullopt : absentHost_;
    return leaver;
}

void Seating::addWatcher(PlayerId player) {
    removeWatcher(player);
    watchers_.push_back(player);
}

void Seating::setHost(Seat seat, std::optional<Seat> absentHost) {
    host_ = seat;
    absentHost_ = absentHost;
}

bool Seating::chooseHost() {
    const Seat rightful = absentHost_.value_or(host_);
    const Seat best =
        std::ranges::max_element(occupants_, {}, [&](const Occupant& candidate) {
            return std::tuple{candidate.isConnected(), !candidate.isBot(), candidate.seat == rightful,
                              !candidate.isScript, candidate.seat == host_};
        })->seat;
    absentHost_ = best != rightful && find(rightful) != nullptr ? std::optional{rightful} : std::nullopt;
    return std::exchange(host_, best) != best;
}

std::size_t Seating::indexOf(Seat seat) const {
    return static_cast<std::size_t>(std::ranges::find(occupants_, seat, &Occupant::seat) -
                                    occupants_.begin());
}

}  // namespace warren::rooms
