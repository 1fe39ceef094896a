#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/session/match/match.hpp"
#include "server/session/saving/store.hpp"

// What is saved, and its bytes. These are part of the database's format: see docs/saving.md.

namespace warren::session {

/// Goes up whenever the same events would lead to another game.
constexpr std::size_t kRulesVersion = 1;

struct SeatRecord {
    Seat seat = 0;
    std::string name;
    /// Empty for a computer player.
    std::string tokenHash;
    std::optional<game::Skill> skill;
    /// The run that a ghost repeats; empty for anyone else.
    std::string ghostOf;
    bool wasConnected = false;
};

/// What a room is for, which never changes.
struct RoomSetup {
    game::NamedGame game;
    Mode mode = Mode::Solo;
    bool isPrivate = false;
    /// For a daily puzzle, its day; otherwise empty.
    std::string day;
};

struct RoomRecord {
    RoomSetup setup;
    Seat host = 0;
    std::vector<SeatRecord> seats;
    Date runStarted;
};

/// All that it takes to play a game again.
struct RunRecord {
    game::NamedGame game;
    Mode mode = Mode::Solo;
    std::vector<Seat> firstPlayers;
    /// By seat.
    std::vector<std::string> names;
    std::vector<Event> events;
};

class GameShelf;

[[nodiscard]] std::string encode(const RoomRecord& record, GameShelf& games);
/// All but its events.
[[nodiscard]] std::string encode(const RunRecord& record, GameShelf& games);
/// `previous` is the time of the event before it.
[[nodiscard]] std::string encode(const Event& event, GameTime previous);

// These throw `StoreError`.
[[nodiscard]] RoomRecord decodeRoom(std::string_view bytes, GameShelf& games);
[[nodiscard]] RunRecord decodeRun(std::string_view bytes, std::string_view events, GameShelf& games);

/// The match after the first `count` events. Throws `Refusal` at one that could not have happened.
[[nodiscard]] std::unique_ptr<Match> replayed(const RunRecord& record, std::size_t count);

}  // namespace warren::session
