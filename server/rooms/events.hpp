#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "server/match/event.hpp"
#include "server/match/mode.hpp"
#include "server/players/person.hpp"

namespace warren::rooms {

using match::Seat;
using players::PlayerId;

struct SeatChanged {
    enum class Kind : std::uint8_t {
        Taken,
        Resumed,
        Renamed,
        MadeHost,
        Dropped,
        Left,
        Kicked,
        Expired,
        OutOfKeys
    };

    Kind kind = Kind::Taken;
    Seat seat = 0;
    /// `None` for a computer player, and for someone who was not connected.
    PlayerId player = PlayerId::None;
    std::string name;
    /// For `Renamed`.
    std::string formerName{};  // NOLINT(readability-redundant-member-init): may be left out.
    bool isScript = false;
};

struct WatcherChanged {
    enum class Kind : std::uint8_t { Came, Left, Kicked };

    Kind kind = Kind::Came;
    PlayerId player = PlayerId::None;
};

/// Another connection has resumed this player's seat.
struct Replaced {
    PlayerId player = PlayerId::None;
};

/// Players who were connected before a restart are no longer expected back, and now count as away.
struct GraceEnded {};

/// Its computer players have begun to wait for their sponsor's share of the worker.
struct BotsSlowed {};

/// The host has changed something for everyone.
struct RoomChanged {
    enum class Kind : std::uint8_t { NextGame, Locked, Unlocked };

    Kind kind = Kind::NextGame;
    // For `NextGame`.
    std::string game{};  // NOLINT(readability-redundant-member-init): may be left out.
    match::Mode mode = match::Mode::Solo;
};

/// Its record has changed in a way that nobody is told.
struct Amended {};

/// News from a run's clock, which is no part of its events.
struct Announced {
    match::News news;
};

struct Started {};

struct Played {
    match::Step step;
};

struct Ended {};

/// An undo or a restart has taken up a solo game that was over.
struct Reopened {};

/// The room's last event. Its watchers are still in it.
struct Closed {
    /// Its players are only away, so it stays in the store.
    bool isKept = false;
};

using RoomEvent = std::variant<SeatChanged, WatcherChanged, Replaced, GraceEnded, BotsSlowed, RoomChanged,
                               Amended, Announced, Started, Played, Ended, Reopened, Closed>;
using RoomEvents = std::vector<RoomEvent>;

}  // namespace warren::rooms
