#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <map>
#include "server/match/run.hpp"
#include "server/players/players.hpp"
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
    players::Names* names = nullptr;
    /// Must call the room's `advance`.
    std::function<void(Room&)> onDue;
};

/// Seats and watchers, through any number of games. Each change returns what happened, in order; the room
/// itself tells nobody and saves nothing. What cannot be done throws `Refusal`.
class Room {
public:
    /// How long a seat waits for a dropped player while others play on.
    static constexpr std::chrono::minutes kSeatKeptFor{10};

    /// With nobody connected. Unless the record has a person in it, one must join at once.
    Room(const RoomContext& context, std::string code, RestoredRoom restored);

    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] const match::Setup& setup() const { return setup_; }
    [[nodiscard]] const game::Game& game() const { return *setup_.game.game; }
    [[nodiscard]] const match::ModeRules& rules() const { return rulesOf(setup_.mode); }
    [[nodiscard]] const Seating& seating() const { return seating_; }
    /// The game under way, or else the last one. Null before the first.
    [[nodiscard]] const match::Run* run() const { return run_ ? &*run_ : nullptr; }
    /// Without its runs.
    [[nodiscard]] match::RoomRecord record() const;
    [[nodiscard]] bool isUnderWay() const { return run_ && !run_->isOver(); }
    /// Why nobody can take a seat now, if that is so.
    [[nodiscard]] std::optional<Reason> whyClosed() const;

    /// The last run's place in the scores, once that is known.
    [[nodiscard]] const std::optional<match::Rank>& rank() const { return rank_; }
    /// What its visitors' output waits for, at the store's commit gate.
    [[nodiscard]] std::uint64_t ticket() const { return ticket_; }
    void noteTicket(std::uint64_t ticket) { ticket_ = std::max(ticket_, ticket); }
    void setRank(std::optional<match::Rank> rank) { rank_ = rank; }

    [[nodiscard]] RoomEvents join(PlayerId player, const std::string& name, std::string tokenHash);
    [[nodiscard]] RoomEvents resume(PlayerId player, const std::string& name, Seat seat);
    [[nodiscard]] RoomEvents watch(PlayerId player);
    [[nodiscard]] RoomEvents addBot(game::Skill skill);
    /// A computer player who repeats that run. A room has at most one.
    [[nodiscard]] RoomEvents addGhost(const std::string& runId, match::Script script);
    [[nodiscard]] RoomEvents rename(Seat seat, const std::string& name);
    /// For a player or a watcher. The room closes with the last person who has a seat.
    [[nodiscard]] RoomEvents leave(PlayerId player);
    /// Their connection has ended. A seat is kept, if there is anything to come back to.
    [[nodiscard]] RoomEvents drop(PlayerId player);
    [[nodiscard]] RoomEvents kick(Seat seat);
    [[nodiscard]] RoomEvents kickWatcher(PlayerId player);
    /// Closes it for now. No player may be connected.
    [[nodiscard]] RoomEvents putAside();
    /// For a room that has closed, and is kept only until its watchers have been told.
    void halt();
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
    [[nodiscard]] Time now() const { return context_->runs.alarms->now(); }
    /// There must be one.
    [[nodiscard]] match::Run& currentRun();
    void refuseIfKicked(PlayerId player) const;
    RoomEvents fill(match::SeatRecord newcomer, PlayerId player = PlayerId::None);
    void vacate(Seat seat, SeatChanged::Kind why, RoomEvents& events);
    void vacateSpentSeats(RoomEvents& events);
    void chooseHost(RoomEvents& events);
    void close(bool isKept, RoomEvents& events);
    void beginRun(std::string id, match::RunRecord record, match::Progress progress, Duration elapsed);
    void report(match::Steps steps, RoomEvents& events);
    void expireSeats(RoomEvents& events);
    void awaitAbsentees();

    // What each key uses comes first, so that it is loaded together.
    Seating seating_;
    std::optional<match::Run> run_;
    bool wasOver_ = false;
    std::uint64_t ticket_ = 0;
    match::Setup setup_;

    const RoomContext* context_;
    std::string code_;
    Date runStarted_;
    std::optional<match::Rank> rank_;
    std::vector<PlayerId> kicked_;
    /// Those who left this game dead or out of keys, and must not start afresh by joining again.
    std::map<PlayerId, Reason> fallen_;
    match::Script ghostScript_;
    /// Until then, those who were connected before a restart are expected back.
    std::optional<Time> graceEnds_;
    Alarm absences_;
};

}  // namespace warren::rooms
