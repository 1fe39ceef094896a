#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/interface.hpp"
#include "server/runtime/callback.hpp"
#include "server/storage/commit_gate.hpp"
#include "server/storage/records.hpp"

// A change returns at once and never fails: it waits in memory until the commit gate has it saved. A read
// answers by callback, and sees every change that was made before it.

namespace warren::storage {

using GamePointer = std::shared_ptr<const game::Game>;

constexpr std::size_t kRoomCodeLength = 5;

/// A room is claimed while it is in memory, so that no other process that shares the store loads it.
class RoomRepository : public Interface {
public:
    /// Claims a code that no room has.
    virtual void claimNewCode(Callback<std::string> done) = 0;
    /// Claims the room, if there is one that was played in since `notBefore`.
    virtual void load(const std::string& code, Date notBefore, Callback<std::optional<LoadedRoom>> done) = 0;
    virtual void release(const std::string& code) = 0;

    virtual void save(const std::string& code, const RoomRecord& record, Date now) = 0;
    /// With its run, unless that is finished.
    virtual void remove(const std::string& code) = 0;
    /// Removes some of the unclaimed rooms that were last played in before `date`, and says how many.
    virtual void expire(Date date, Callback<int> done) = 0;

    virtual void codeOfToken(const std::string& tokenHash, Callback<std::optional<std::string>> done) = 0;
    /// Those of the latest `most` that are not claimed, newest first.
    virtual void latest(int most, Callback<std::vector<Listing>> done) = 0;
};

class RunRepository : public Interface {
public:
    virtual void save(const std::string& id, const SavedRun& run, std::string summary) = 0;
    virtual void append(const std::string& id, const match::Event& event, match::GameTime sinceLast) = 0;

    /// It has at least the events from before it, or its room, was last saved.
    virtual void find(const std::string& id, Callback<std::optional<SavedRun>> done) = 0;
    /// Of those that anyone may watch at `now`, newest first.
    virtual void latest(Date now, int most, Callback<std::vector<Listing>> done) = 0;
};

class ScoreRepository : public Interface {
public:
    /// It is kept only if it is that name's best.
    virtual void add(const GamePointer& game, const Score& score) = 0;
    /// For a score that has just been added. Nothing where no scores are kept.
    virtual void rank(const GamePointer& game, const Score& score,
                      Callback<std::optional<match::Rank>> done) = 0;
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
    /// False for the store that keeps nothing.
    [[nodiscard]] virtual bool keepsData() const = 0;
};

}  // namespace warren::storage
