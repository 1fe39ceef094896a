// A change returns at once and never fails: it waits in memory until the commit gate has it saved. A read
// answers by callback, and sees the changes that were made before it. While those cannot be saved, a list
// goes without them, and any other read that needs them is refused.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/interface.hpp"
#include "server/match/final_scores.hpp"
#include "server/match/records.hpp"
#include "server/players/accounts.hpp"
#include "server/players/bans.hpp"
#include "server/players/progress.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/authoring.hpp"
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
    /// From when it is listed; nothing for a private one.
    std::optional<Date> shownFrom = std::nullopt;
    // The rest is not filled in when it is read.
    /// It is finished, and not worth keeping for good.
    bool expires = false;
    /// The code of its room, which is not loaded or removed without this change.
    std::string room{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// Empty while it is unfinished.
    std::vector<match::FinalScore> finalScores{};  // NOLINT(readability-redundant-member-init): the same.
};

/// One player's result in one run.
struct ResultRow {
    /// Its place in the order in which they were saved.
    long long number = 0;
    Date finished;
    std::string run;
    std::string room;
    std::string game;
    match::Mode mode = match::Mode::Solo;
    match::FinalScore score;
};

struct Score {
    std::string name;
    long long moves = 0;
    match::GameTime time{};
    std::string runId;
    /// As its run's. Filled in when it is read.
    std::optional<Date> shownFrom = std::nullopt;
    /// It came by JSON, or faster than a person can press keys, and is ranked apart.
    bool isScript = false;
    /// What its run called the game, since games with the same content share a table. Filled in when it is
    /// read.
    std::string gameName{};  // NOLINT(readability-redundant-member-init): g++ warns where it is left out.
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

/// Whom a token brings back.
struct TokenHolder {
    /// Empty if the token is nobody's.
    std::string room;
    /// Nothing for a seat's token.
    std::optional<players::Person> watcher = std::nullopt;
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

    virtual void findToken(const std::string& tokenHash, Callback<TokenHolder> done) = 0;
    /// Those of the latest `most` that are not claimed, newest first.
    virtual void latest(int most, Callback<Listings> done) = 0;
    /// Removes some of the unclaimed solo games of exactly that name, and says how many.
    virtual void removeSoloGamesOf(const std::string& name, Callback<std::size_t> done) = 0;

    // Watchers may be thousands, so they are no part of a room's record. No output waits for these changes.
    /// `dropped` is when their connection ended, if it has.
    virtual void saveWatcher(const std::string& tokenHash, const std::string& code,
                             const players::Person& watcher, std::optional<Date> dropped) = 0;
    virtual void removeWatcher(const std::string& tokenHash) = 0;
    virtual void removeDroppedWatchers(const std::string& code, const std::string& address) = 0;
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
    /// The next few after the one with that number; none at the end.
    virtual void results(long long after, Callback<std::vector<ResultRow>> done) = 0;
};

class ScoreRepository : public Interface {
public:
    /// It is kept only if it is that name's best, as a person or as a script.
    virtual void add(const GamePointer& game, const Score& score) = 0;
    /// For a score that has just been added.
    virtual void rank(const GamePointer& game, const Score& score, Callback<match::Rank> done) = 0;
    /// Gives one name's scores and results to another, which keeps the better of each two. A score in the
    /// puzzle of `exceptDay` stays where it is.
    virtual void transfer(const std::string& from, const std::string& to, const std::string& exceptDay) = 0;
    /// Up to `most` people, and then as many scripts, each by fewest moves and then time.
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

/// Someone has had a hint in a daily puzzle.
struct HintRecord {
    std::string day;
    /// An account, or a guest's address.
    std::string who;
    Date date;
};

/// What the store had about people when it was opened.
struct SavedPeople {
    std::vector<players::Account> accounts;
    std::vector<players::Ban> bans;
    std::vector<HintRecord> hints;
};

/// How much has been removed.
struct Forgotten {
    std::size_t scores = 0;
    std::size_t runs = 0;
};

/// Each change returns the ticket for the output that tells of it.
class PeopleRepository : public Interface {
public:
    using Ticket = CommitGate::Ticket;

    /// Only the first call has them.
    [[nodiscard]] virtual SavedPeople takeSaved() = 0;
    /// Never the same twice in the store's life, on a server.
    [[nodiscard]] virtual std::uint64_t nextGuestNumber() = 0;

    virtual Ticket save(const players::Account& account) = 0;
    /// With its drafts and published games.
    virtual Ticket remove(const players::Account& account) = 0;
    virtual Ticket save(const players::Ban& ban) = 0;
    virtual Ticket remove(const players::Ban& ban) = 0;
    /// Those of earlier days are removed.
    virtual Ticket add(const HintRecord& hint) = 0;

    /// The names that have scores or results, and look like that one.
    virtual void namesLike(const std::string& name, Callback<std::vector<std::string>> done) = 0;
    /// Removes the progress of exactly that name, and some of its scores, results and finished runs; nothing
    /// once none is left.
    virtual void forget(const std::string& name, Callback<Forgotten> done) = 0;
};

/// The progress of claimed names, and of the names of local play.
class ProgressRepository : public Interface {
public:
    /// Merges it into that name's, as `Progress::merge` does.
    virtual void add(const std::string& name, players::Progress change) = 0;
    virtual void read(const std::string& name, Callback<players::Progress> done) = 0;
};

/// All that outlives the process.
class Store : public Interface {
public:
    [[nodiscard]] virtual RoomRepository& rooms() = 0;
    [[nodiscard]] virtual RunRepository& runs() = 0;
    [[nodiscard]] virtual ScoreRepository& scores() = 0;
    [[nodiscard]] virtual PuzzleRepository& puzzles() = 0;
    [[nodiscard]] virtual PeopleRepository& people() = 0;
    [[nodiscard]] virtual ProgressRepository& progress() = 0;
    [[nodiscard]] virtual DraftRepository& drafts() = 0;
    [[nodiscard]] virtual PublishedRepository& published() = 0;
    [[nodiscard]] virtual CommitGate& gate() = 0;
    /// Takes one short step towards the store's size limit. It answers how long to wait before the next, or
    /// nothing if there is no limit. A pause of a second or more means that it has done what it can.
    virtual void prune(Date now, Callback<std::optional<Duration>> done) = 0;
    /// False for the store that keeps nothing.
    [[nodiscard]] virtual bool keepsData() const = 0;
};

/// A store that saves nothing, and answers at once. It remembers only the daily puzzles and the last finished
/// solo run. Given a run, it finds that one under every other id, which is how a run file is watched.
[[nodiscard]] std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun = std::nullopt);

}  // namespace warren::storage
