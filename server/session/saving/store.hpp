#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/interface.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {

using Date = std::chrono::system_clock::time_point;

constexpr std::chrono::milliseconds kBetweenTriesToSave{500};

/// The store cannot be read or written. Nothing that was put has been lost.
class StoreError : public Refusal {
public:
    using Refusal::Refusal;
};

struct SavedRoom {
    std::string code;
    /// A `RoomRecord`.
    std::string record;
    /// Its latest run; empty if it has had none.
    std::string run;
    std::vector<std::string> tokenHashes;
    /// A line for lists.
    std::string summary;
    Date touched;
};

struct SavedRun {
    std::string id;
    /// A `RunRecord`, without its events.
    std::string record;
    /// Nothing while it is unfinished.
    std::optional<Date> finished;
    /// From when anyone may watch it; nothing for a private one.
    std::optional<Date> shownFrom;
    /// A line for lists.
    std::string summary;
    /// Filled in when it is read.
    std::string events;
};

struct Score {
    std::string name;
    long long moves = 0;
    std::chrono::milliseconds time{};
    std::string run;
    /// As its run's. Filled in when it is read.
    std::optional<Date> shownFrom;
};

struct Rank {
    /// From 1, among each name's best.
    long long place = 1;
    long long among = 1;
    /// False where that name already has a score as good.
    bool isNamesBest = true;
};

/// What outlives the process. Changes wait in memory, and never fail, until `commit` saves them all or none.
/// Reads see them, if need be by committing first, and throw `StoreError`.
class Store : public Interface {
public:
    virtual void putGame(std::string hash, std::string files) = 0;
    virtual void putRoom(SavedRoom room) = 0;
    /// With its run, unless that is finished.
    virtual void removeRoom(std::string code) = 0;
    virtual void putRun(SavedRun run) = 0;
    virtual void appendEvents(std::string_view run, std::string_view events) = 0;
    /// Kept only if it is that name's best.
    virtual void putScore(std::string game, Score score) = 0;
    virtual void putDaily(std::string day, std::string game) = 0;

    [[nodiscard]] virtual bool hasChanges() const = 0;
    /// It would take microseconds.
    [[nodiscard]] virtual bool isCommitCheap() const = 0;
    /// If it throws, the changes wait for the next call.
    virtual void commit() = 0;

    [[nodiscard]] virtual std::optional<std::string> game(const std::string& hash) = 0;
    [[nodiscard]] virtual std::optional<SavedRoom> room(const std::string& code) = 0;
    [[nodiscard]] virtual std::optional<std::string> codeOfToken(const std::string& tokenHash) = 0;
    [[nodiscard]] virtual std::optional<SavedRun> run(const std::string& id) = 0;
    [[nodiscard]] virtual std::optional<std::string> daily(const std::string& day) = 0;
    /// Newest first, without their records.
    [[nodiscard]] virtual std::vector<SavedRoom> roomsTouchedBefore(Date date, int most) = 0;
    [[nodiscard]] virtual std::vector<SavedRun> runsShownAt(Date date, int most) = 0;
    /// By fewest moves, and then time.
    [[nodiscard]] virtual std::vector<Score> top(const std::string& game, int most) = 0;
    /// Random bytes, the same for the store's whole life.
    [[nodiscard]] virtual const std::string& secret() const = 0;

    // These two are called for each game, so they never commit.
    [[nodiscard]] virtual bool hasRoom(const std::string& code) = 0;
    [[nodiscard]] virtual Rank rankOf(const std::string& game, const Score& score) = 0;

    /// Processes that share a store hold a room one at a time. False if another has it.
    [[nodiscard]] virtual bool claim(const std::string& code) = 0;
    virtual void release(const std::string& code) = 0;
};

}  // namespace warren::session
