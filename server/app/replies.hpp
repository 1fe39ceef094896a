// What commands answer. A pointer in a reply is valid only while the observer is being given it.

#pragma once

#include <string>
#include <variant>
#include <vector>

#include "server/rooms/room.hpp"
#include "server/storage/records.hpp"

namespace warren::app {

/// All there is to tell has been told as events.
struct Done {};
struct WatcherKicked {};
struct SpeedSet {};
struct GameList {
    const game::Catalogue* catalogue = nullptr;
};
struct RoomList {
    std::vector<const rooms::Room*> rooms;
};
struct Named {
    std::string name;
};
struct Following {
    std::string name;
};
struct Muted {
    std::string name;
    bool isMuted = true;
};
/// Rooms to continue, or finished runs.
struct Listings {
    std::vector<storage::Listing> rows;
};
struct RunFile {
    std::string text;
};
struct ScoreTable {
    game::NamedGame game;
    /// A run's id is left empty where it cannot be watched.
    std::vector<storage::Score> scores;
};

struct People {
    struct Person {
        std::string name;
        /// Null in the lobby.
        const rooms::Room* room = nullptr;
        bool isSeated = false;
    };
    /// The asker's room, whose seating is the answer. In the lobby it is null, and the others are set.
    const rooms::Room* room = nullptr;
    std::vector<Person> listed{};
    std::size_t unlisted = 0;
};

struct Hint {
    enum class Kind : std::uint8_t { BestRoute, GoodRoute, Unwinnable, LaterLevelUnwinnable, NoRouteFound };
    Kind kind = Kind::NoRouteFound;
    /// A route's moves from here, or the later level, from 1.
    long long number = 0;
    game::Action next = game::Action::Unknown;
};

using Reply = std::variant<Done, WatcherKicked, SpeedSet, GameList, RoomList, Named, Following, Muted,
                           Listings, RunFile, ScoreTable, People, Hint>;

}  // namespace warren::app
