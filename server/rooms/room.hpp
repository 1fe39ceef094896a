#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/match/run.hpp"
#include "server/players/names.hpp"
#include "server/rooms/door.hpp"
#include "server/rooms/restored_room.hpp"
#include "server/rooms/seating.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::rooms {

class Room;

/// What all of a server's rooms share.
struct RoomContext {
    match::RunContext runs;
    Calendar calendar;
    /// Computer players take their names from here.
    players::BotNames* names = nullptr;
    /// Must call the room's `advance`.
    std::function<void(Room&)> onDue;
};

/// Why a solo win without help is in no table.
enum class Unranked : std::uint8_t { No, AfterHint, DayOver, NoTable };

/// Seats and watchers, through any number of games. Each change returns what happened, in order; the room
/// itself tells nobody and saves nothing. What cannot be done throws `Refusal`.
class Room {
public:
    /// How long a seat waits for a dropped player while others play on.
    static constexpr std::chrono::minutes kSeatKeptFor{10};
    static constexpr std::size_t kRunIdLength = 10;

    /// With nobody connected. Unless the record has a person in it, one must join at once.
    Room(const RoomContext& context, std::string code, RestoredRoom restored);

    [[nodiscard]] const std::string& code() const { return code_; }
    /// What it will play next.
    [[nodiscard]] const match::Setup& setup() const { return setup_; }
    // Of `run`; before the first, of the setup.
    [[nodiscard]] const game::NamedGame& namedGame() const {
        return run_ ? run_->record().game : setup_.game;
    }
    [[nodiscard]] match::Mode mode() const { return run_ ? run_->record().mode : setup_.mode; }
    [[nodiscard]] const game::Game& game() const { return *namedGame().game; }
    [[nodiscard]] const match::ModeRules& rules() const { return rulesOf(mode()); }
    [[nodiscard]] const Door& door() const { return hosting().door; }
    [[nodiscard]] const match::Tally& tally() const { return hosting().tally; }
    /// When it will fill up with computer players and start, if it is to do that by itself.
    [[nodiscard]] std::optional<Time> startsAt() const { return hosting().startsAt; }
    /// It has been set to do that, and its host has chosen no game since. This is not saved.
    [[nodiscard]] bool isQuick() const { return hosting().isQuick; }
    [[nodiscard]] Unranked unranked() const { return unranked_; }
    void setUnranked(Unranked why) { unranked_ = why; }
    [[nodiscard]] const Seating& seating() const { return seating_; }
    /// The game under way, or else the last one. Null before the first.
    [[nodiscard]] const match::Run* run() const { return run_ ? &*run_ : nullptr; }
    /// Without its runs.
    [[nodiscard]] match::RoomRecord record() const;
    [[nodiscard]] bool isUnderWay() const { return run_ && !run_->isOver(); }
    [[nodiscard]] bool isWaitingForPublicVersus() const {
        return setup_.mode == match::Mode::Versus && !setup_.isUnlisted() && !isUnderWay();
    }
    /// Why nobody can take a seat now, if that is so.
    [[nodiscard]] std::optional<Reason> whyClosed() const;

    /// The last run's place in the scores, once that is known.
    [[nodiscard]] const std::optional<match::Rank>& rank() const { return rank_; }
    /// What its visitors' output waits for, at the store's commit gate.
    [[nodiscard]] std::uint64_t ticket() const { return ticket_; }
    void noteTicket(std::uint64_t ticket) { ticket_ = std::max(ticket_, ticket); }
    void setRank(std::optional<match::Rank> rank) { rank_ = rank; }

    // Whoever calls these three has asked the door.
    [[nodiscard]] RoomEvents join(const Person& person, std::string tokenHash);
    /// The seat's token is that one from now on, unless it is empty.
    [[nodiscard]] RoomEvents resume(const Person& person, Seat seat, std::string tokenHash = {});
    [[nodiscard]] RoomEvents watch(const Person& person);
    [[nodiscard]] RoomEvents addBot(game::Skill skill);
    /// A computer player who repeats that run. A room has at most one.
    [[nodiscard]] RoomEvents addGhost(const std::string& runId, match::Script script);
    /// The seat's person has another name or account.
    [[nodiscard]] RoomEvents identify(Seat seat, const Person& person);
    /// For a player or a watcher. The room closes with the last person who has a seat.
    [[nodiscard]] RoomEvents leave(PlayerId player);
    /// Their connection has ended. A seat is kept, if there is anything to come back to.
    [[nodiscard]] RoomEvents drop(PlayerId player);

    /// Closes it for now. No player may be connected.
    [[nodiscard]] RoomEvents putAside();
    /// For a room that has closed, and is kept only until its watchers have been told.
    void halt();

    // For a room with others.
    [[nodiscard]] RoomEvents kick(Seat seat);
    /// For a watcher, or someone who has left.
    [[nodiscard]] RoomEvents kick(const Person& person);
    [[nodiscard]] RoomEvents admit(const Person& person);
    [[nodiscard]] RoomEvents setLocked(bool locked);
    /// For what is not saved: who has come, gone or been turned away.
    [[nodiscard]] Door& changeDoor() { return changeHosting().door; }
    /// For the next round. `day` is as in `Setup`.
    [[nodiscard]] RoomEvents chooseGame(const game::NamedGame& game, match::Mode mode,
                                        const std::string& day);
    void startAt(Time time);

    /// The address whose budgets its computer players use.
    void setSponsor(const std::string& address);

    [[nodiscard]] RoomEvents start();
    [[nodiscard]] RoomEvents play(Seat seat, game::Action action, match::Keyboard keyboard);
    /// Does what time has made due.
    [[nodiscard]] RoomEvents advance();

    // For a solo game.
    [[nodiscard]] RoomEvents undo();
    [[nodiscard]] RoomEvents noteHint();
    void advise(const game::Solution& solution) { currentRun().advise(solution); }

private:
    /// What only a room with others has. Most rooms are solo games, and do without it.
    struct Hosting {
        Door door;
        match::Tally tally;
        std::optional<Time> startsAt;
        bool isQuick = false;
        /// Those who left this game dead or out of keys, and must not start afresh by joining again.
        std::map<PlayerId, Reason> fallen;
        match::Script ghostScript;
    };

    [[nodiscard]] const Hosting& hosting() const;
    [[nodiscard]] Hosting& changeHosting();
    [[nodiscard]] Time now() const { return context_->runs.alarms->now(); }
    /// There must be one.
    [[nodiscard]] match::Run& currentRun();
    RoomEvents rename(Seat seat, const std::string& name);
    RoomEvents fill(Occupant occupant);
    void keepOut(const Person& person);
    void startIfDue(RoomEvents& events);
    void vacate(Seat seat, SeatChanged::Kind why, RoomEvents& events);
    void vacateSpentSeats(RoomEvents& events);
    void chooseHost(RoomEvents& events);
    void close(bool isKept, RoomEvents& events);
    void beginRun(std::string id, match::RunRecord record, match::Progress progress, Duration elapsed);
    void report(match::Steps steps, RoomEvents& events);
    void expireSeats(RoomEvents& events);
    void setAlarm();

    // What each key uses comes first, so that it is loaded together.
    Seating seating_;
    std::optional<match::Run> run_;
    bool wasOver_ = false;
    Unranked unranked_ = Unranked::No;
    std::uint64_t ticket_ = 0;
    match::Setup setup_;

    const RoomContext* context_;
    std::string code_;
    Date runStarted_;
    std::optional<match::Rank> rank_;
    /// Null until it is first changed.
    std::unique_ptr<Hosting> hosting_;

    /// Until then, those who were connected before a restart are expected back.
    std::optional<Time> graceEnds_;
    Alarm alarm_;
};

}  // namespace warren::rooms
