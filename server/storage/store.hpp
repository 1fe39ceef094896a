// A change returns at once and never fails: it waits in memory until the commit gate has it saved. A read
// answers by callback, and sees the changes that were made before it. While those cannot be saved, a list
// goes without them, and any other read that needs them is refused.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/interface.hpp"
#include "server/match/records.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/commit_gate.hpp"

namespace warren::storage {

/// A room's or a run's row in a list.
struct Listing {
    /// The room's code, or the run's id.
    std::string id;
    std::string summary;
    /// When the room was last played in, or the run was first shown.
    Date date;
};

using Listings = std::vector<Listing>;

struct SavedRun {
    /// Its events are filled in when it is read. They are saved one at a time, as they happen.
    match::RunRecord record;
    /// Nothing while it is unfinished.
    std::optional<Date> finished = std::nullopt;
    /// From when anyone may watch it; nothing for a private one.
    std::optional<Date> shownFrom = std::nullopt;
    // These two are not filled in when it is read.
    /// It is finished, and not worth keeping for good.
    bool expires = false;
    /// The code of its room, which is not loaded or removed without this change.
    std::string room{};  // NOLINT(readability-redundant-member-init): may be left out.
};

struct Score {
    std::string name;
    long long moves = 0;
    match::GameTime time{};
    std::string runId;
    /// As its run's. Filled in when it is read.
    std::optional<Date> shownFrom = std::nullopt;
};

using GamePointer = std::shared_ptr<const game::Game>;

constexpr std::size_t kRoomCodeLength = 5;

/// A room's code. While it is held, no other process that shares the store loads that room.
using Claim = std::shared_ptr<const std::string>;

struct ClaimedRoom {
    /// Null if there is no such room.
    Claim claim;
    match::RoomRecord record;
};

class RoomRepository : public Interface {
public:
    /// A code that no room has.
    virtual void claimNewCode(Callback<Claim> done) = 0;
    /// Finds only a room that was played in since `notBefore`, or that someone never left.
    virtual void load(const std::string& code, Date notBefore, Callback<ClaimedRoom> done) = 0;
    virtual void save(const std::string& code, const match::RoomRecord& record, Date now) = 0;
    /// With its run, unless that is finished.
    virtual void remove(const std::string& code) = 0;
    /// Deals with some of the rooms that were last saved before `date`, and says how many. One that is
    /// claimed, or that someone was in when the process ended, counts as played in `now`. The others are
    /// removed.
    virtual void expire(Date date, Date now, Callback<std::size_t> done) = 0;

    /// Empty if no seat has that token.
    virtual void codeOfToken(const std::string& tokenHash, Callback<std::string> done) = 0;
    /// Those of the latest `most` that are not claimed, newest first.
    virtual void latest(int most, Callback<Listings> done) = 0;
};

class RunRepository : public Interface {
public:
    virtual void save(const std::string& id, const SavedRun& run, std::string summary) = 0;
    /// An event that must not be saved without some change to its run or its room comes after that change.
    virtual void append(const std::string& id, const match::Event& event, match::GameTime sinceLast) = 0;
    /// The first events of a new run, which is about to be saved.
    virtual void beginWith(const std::string& id, std::vector<match::Event> events) = 0;
    /// Removes some of the runs that expire and were finished before `date`, and says how many.
    virtual void expire(Date date, Callback<std::size_t> done) = 0;

    /// It has at least the events from before it, or its room, was last saved.
    virtual void find(const std::string& id, Callback<std::optional<SavedRun>> done) = 0;
    /// Of those that anyone may watch at `now`, newest first.
    virtual void latest(Date now, int most, Callback<Listings> done) = 0;
};

class ScoreRepository : public Interface {
public:
    /// It is kept only if it is that name's best.
    virtual void add(const GamePointer& game, const Score& score) = 0;
    /// For a score that has just been added.
    virtual void rank(const GamePointer& game, const Score& score, Callback<match::Rank> done) = 0;
    /// By fewest moves, and then time.
    virtual void top(const GamePointer& game, int most, Callback<std::vector<Score>> done) = 0;
};

/// The daily puzzles. Each is stored, so that it stays the same even if an upgrade changes the generator.
class PuzzleRepository : public Interface {
public:
    /// Does nothing if that day has one already.
    virtual void add(const std::string& day, const GamePointer& game) = 0;
    /// Null if that day has none.
    virtual void find(const std::string& day, Callback<GamePointer> done) = 0;
    /// The same for the store's whole life, and unknown outside it.
    [[nodiscard]] virtual std::uint64_t seedFor(const std::string& day) const = 0;
};

/// All that outlives the process.
class Store : public Interface {
public:
    [[nodiscard]] virtual RoomRepository& rooms() = 0;
    [[nodiscard]] virtual RunRepository& runs() = 0;
    [[nodiscard]] virtual ScoreRepository& scores() = 0;
    [[nodiscard]] virtual PuzzleRepository& puzzles() = 0;
    [[nodiscard]] virtual CommitGate& gate() = 0;
    /// Takes one short step towards the store's size limit. It answers how long to wait before the next, or
    /// nothing if there is no limit.
    virtual void prune(Date now, Callback<std::optional<Duration>> done) = 0;
    /// False for the store that keeps nothing.
    [[nodiscard]] virtual bool keepsData() const = 0;
};

/// A store that keeps nothing, and answers at once. Given a run, it finds that one under every id, which is
/// how a run file is watched.
[[nodiscard]] std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun = std::nullopt);

}  // namespace warren::storage
