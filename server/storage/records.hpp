#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/run_record.hpp"
#include "server/runtime/clock.hpp"

namespace warren::storage {

struct SeatRecord {
    match::Seat seat = 0;
    std::string name;
    /// Empty for a computer player.
    std::string tokenHash;
    std::optional<game::Skill> skill;
    /// The run that a ghost repeats; empty for anyone else.
    std::string ghostOf;
    bool wasConnected = false;
};

struct RoomRecord {
    match::Setup setup;
    match::Seat host = 0;
    std::vector<SeatRecord> seats;
    Date runStarted;
    /// Of its latest run; empty if it has had none.
    std::string runId{};
};

/// A room with the runs that it refers to.
struct LoadedRoom {
    RoomRecord record;
    std::optional<match::RunRecord> run{};
    std::optional<match::RunRecord> ghost{};
};

/// A room's or a run's row in a list.
struct Listing {
    /// The room's code, or the run's id.
    std::string id;
    std::string summary;
    /// When the room was last played in, or the run was first shown.
    Date date;
};

struct SavedRun {
    /// Its events are filled in when it is read. They are saved one at a time, as they happen.
    match::RunRecord record;
    /// Nothing while it is unfinished.
    std::optional<Date> finished{};
    /// From when anyone may watch it; nothing for a private one.
    std::optional<Date> shownFrom{};
};

struct Score {
    std::string name;
    long long moves = 0;
    match::GameTime time{};
    std::string runId;
    /// As its run's. Filled in when it is read.
    std::optional<Date> shownFrom{};
};

}  // namespace warren::storage
