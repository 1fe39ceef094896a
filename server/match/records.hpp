#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/match/mode.hpp"
#include "server/runtime/clock.hpp"

namespace warren::match {

/// Goes up whenever the same events would lead to another game.
constexpr std::size_t kRulesVersion = 1;

// NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.
/// What a room plays next. Each run has its own game and mode.
struct Setup {
    game::NamedGame game;
    Mode mode = Mode::Solo;
    bool isPrivate = false;
    /// For a daily puzzle, its day; otherwise empty.
    std::string day{};

    /// A daily puzzle is unlisted too, since a watcher would learn how to solve it.
    [[nodiscard]] bool isUnlisted() const { return isPrivate || !day.empty(); }
};

/// All that it takes to play a game again.
struct RunRecord {
    game::NamedGame game;
    Mode mode = Mode::Solo;
    std::vector<Seat> firstPlayers;
    /// By seat, including those who have left.
    std::vector<std::string> names;
    std::vector<Event> events;
};

/// What is kept about a person, to know them again.
struct Identity {
    std::string address{};
    // The ids of their account and of the key that they came by; 0 for none.
    std::uint64_t account = 0;
    std::uint64_t key = 0;
};

/// Whoever has a seat: a person, connected or not, or a computer player.
struct SeatRecord {
    Seat seat = 0;
    std::string name{};
    /// Of the token that resumes the seat; empty for a computer player.
    std::string tokenHash{};
    /// Set for a computer player.
    std::optional<game::Skill> skill = std::nullopt;
    /// The run that a ghost repeats; empty for anyone else.
    std::string ghostOf{};
    /// Connected; or connected before a restart, and expected back.
    bool isPresent = false;
    /// A script has had the seat, whoever has it now.
    bool isScript = false;
    Identity identity{};
};

/// Who may not come into a room unless its host admits them.
struct DoorRecord {
    struct Kicked {
        std::string name;
        Identity identity;
    };

    bool isLocked = false;
    std::vector<Kicked> kicked{};
};

/// The wins of a room's rounds so far.
struct Tally {
    struct Row {
        std::string name;
        std::size_t wins = 0;
    };

    std::size_t rounds = 0;
    /// Most wins first.
    std::vector<Row> rows{};
};

/// All that a room starts from, or goes on from.
struct RoomRecord {
    Setup setup;
    Seat host = 0;
    std::vector<SeatRecord> seats{};
    Date runStarted{};
    /// Of its latest run. Empty if it has had none, or if `run` is to go on as a new run.
    std::string runId{};
    // That run, and the one that its ghost repeats. They are saved by themselves, and loaded with the room.
    std::optional<RunRecord> run = std::nullopt;
    std::optional<RunRecord> ghost = std::nullopt;
    /// The host whom `host` stands in for, while they are away.
    std::optional<Seat> absentHost = std::nullopt;
    DoorRecord door{};
    Tally tally{};
};
// NOLINTEND(readability-redundant-member-init)

/// Where a winning run stands among each name's best.
struct Rank {
    /// From 1.
    long long place = 1;
    long long among = 1;
    /// False if the name already had a score as good. `place` is then that score's.
    bool isNamesBest = true;
    /// Its places are counted among the scripts and bots, and not among the people.
    bool isScript = false;
};

}  // namespace warren::match
