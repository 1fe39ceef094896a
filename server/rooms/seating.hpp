#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "server/match/records.hpp"
#include "server/rooms/door.hpp"
#include "server/rooms/events.hpp"
#include "server/runtime/clock.hpp"

namespace warren::rooms {

struct Occupant : match::SeatRecord {
    /// `None` unless connected.
    PlayerId player = PlayerId::None;
    /// For a person who is not connected: when the seat is given up.
    Time keptUntil{};  // NOLINT(readability-redundant-member-init): may be left out.

    /// As `Person::first`.
    PlayerId first = PlayerId::None;

    [[nodiscard]] Person person() const {
        Person person = personOf(name, identity);
        person.id = player;
        person.first = first;
        return person;
    }
    [[nodiscard]] bool isBot() const { return skill.has_value(); }
    [[nodiscard]] bool isConnected() const { return player != PlayerId::None; }
    [[nodiscard]] bool isAway() const { return !isPresent && !isBot(); }
};

/// Who sits where, who watches, and who is the host.
class Seating {
public:
    /// In order of seat.
    [[nodiscard]] const std::vector<Occupant>& occupants() const { return occupants_; }
    [[nodiscard]] const std::vector<PlayerId>& watchers() const { return watchers_; }
    [[nodiscard]] Seat host() const { return host_; }
    [[nodiscard]] const std::string& hostName() const { return at(host_).name; }
    /// The host whom `host` stands in for, until they come back or give up their seat.
    [[nodiscard]] std::optional<Seat> absentHost() const { return absentHost_; }

    // These return null if there is no such occupant.
    [[nodiscard]] const Occupant* find(Seat seat) const { return findBy(seat, &Occupant::seat); }
    [[nodiscard]] const Occupant* findPlayer(PlayerId player) const {
        return findBy(player, &Occupant::player);
    }
    [[nodiscard]] const Occupant* findToken(const std::string& tokenHash) const {
        return findBy(tokenHash, &Occupant::tokenHash);
    }
    [[nodiscard]] const Occupant* findAccount(players::AccountId account) const {
        return account == 0 ? nullptr
                            : findBy(account, [](const Occupant& each) { return each.identity.account; });
    }
    /// Takes any name that looks the same.
    [[nodiscard]] const Occupant* findName(std::string_view name) const;
    /// Takes a seat's digit too.
    [[nodiscard]] const Occupant* findCalled(std::string_view name) const;

    /// As `findCalled`, but throws `Refusal`.
    [[nodiscard]] const Occupant& called(std::string_view name) const;
    /// The seat must be taken.
    [[nodiscard]] const Occupant& at(Seat seat) const { return occupants_.at(indexOf(seat)); }
    [[nodiscard]] Occupant& at(Seat seat) { return occupants_.at(indexOf(seat)); }

    [[nodiscard]] std::vector<Seat> takenSeats() const;
    /// A player is connected.
    [[nodiscard]] bool isAttended() const { return std::ranges::any_of(occupants_, &Occupant::isConnected); }
    /// A person has a seat, connected or not.
    [[nodiscard]] bool hasPeople() const { return !std::ranges::all_of(occupants_, &Occupant::isBot); }
    [[nodiscard]] Seat firstFreeSeat() const;

    void add(Occupant occupant);
    Occupant remove(Seat seat);
    void addWatcher(PlayerId player);
    /// False if they were not watching.
    bool removeWatcher(PlayerId player) { return std::erase(watchers_, player) > 0; }
    void setHost(Seat seat, std::optional<Seat> absentHost);
    /// Prefers someone connected, since only the host can start a game; and as a new host, a person to a
    /// script. True if the host has changed.
    bool chooseHost();

private:
    [[nodiscard]] const Occupant* findBy(const auto& value, auto projection) const {
        const auto found = std::ranges::find(occupants_, value, projection);
        return found == occupants_.end() ? nullptr : &*found;
    }
    [[nodiscard]] std::size_t indexOf(Seat seat) const;

    std::vector<Occupant> occupants_;
    std::vector<PlayerId> watchers_;
    Seat host_ = 0;
    std::optional<Seat> absentHost_;
};

}  // namespace warren::rooms
