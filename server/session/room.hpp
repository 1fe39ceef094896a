#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/session/hub.hpp"
#include "server/session/match/run.hpp"
#include "server/session/match/solo_match.hpp"

namespace warren::session {

struct Occupant : SeatRecord {
    /// Null for a computer player, and for someone whose connection has dropped.
    Session* session = nullptr;
    /// Known only while, or once, its holder has been here: the store has just its hash.
    std::string token;

    /// After a restart, those who were connected are not called absent, since they are on their way back.
    [[nodiscard]] bool isAbsent() const { return !wasConnected && !skill; }
};

/// Who sits where and who watches, through any number of games. It closes when its last person has left.
/// What cannot be done throws `Refusal`. Callers hold a `shared_ptr` to it, since a call may close it.
class Room : public std::enable_shared_from_this<Room> {
public:
    Room(Hub& hub, std::string code, RoomSetup setup);

    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] const game::NamedGame& namedGame() const { return setup_.game; }
    [[nodiscard]] const game::Game& game() const { return *setup_.game.game; }
    /// The game's title, or its name if it has none.
    [[nodiscard]] const std::string& title() const;
    [[nodiscard]] Mode mode() const { return setup_.mode; }
    /// Unlisted. So is a daily puzzle, which a watcher would learn to solve.
    [[nodiscard]] bool isPrivate() const { return setup_.isPrivate || !setup_.day.empty(); }

    /// Null for a free seat.
    [[nodiscard]] const Occupant* occupant(Seat seat) const { return seats_.at(seat).get(); }
    /// In order.
    [[nodiscard]] std::vector<Seat> takenSeats() const;
    /// Takes a name in any letter case, or a seat's digit.
    [[nodiscard]] Seat seatCalled(std::string_view name) const;
    [[nodiscard]] Seat host() const { return host_; }
    [[nodiscard]] const std::vector<Session*>& watchers() const { return watchers_; }
    /// Those who are connected, players first.
    [[nodiscard]] std::vector<Session*> visitors() const;
    [[nodiscard]] bool isAttended() const;
    /// Why nobody can take a seat now, if that is so.
    [[nodiscard]] std::optional<std::string> whyClosed() const;

    [[nodiscard]] bool hasRun() const { return run_ != nullptr; }
    /// The game under way, or else the last one.
    [[nodiscard]] Run& run() const { return *run_; }
    [[nodiscard]] bool isUnderWay() const { return run_ && !run_->match().isOver(); }
    [[nodiscard]] SoloMatch* solo() const { return run_ ? run_->match().asSolo() : nullptr; }
    /// Who had this seat in that game, even if they have left since.
    [[nodiscard]] const std::string& playerName(Seat seat) const { return playerNames_.at(seat); }
    [[nodiscard]] const std::vector<std::string>& playerNames() const { return playerNames_; }
    /// Once that game is over: its place in the scores, and how to watch it. May be empty.
    [[nodiscard]] const std::string& epilogue() const { return epilogue_; }

    void seat(Session& session);
    void addBot(game::Skill skill);
    /// A computer player who repeats that run. A room has at most one, from its start.
    void addGhost(const std::string& runId, const RunRecord& run);
    void watch(Session& session);
    void resume(Session& session, std::string_view token);
    void resumeSeat(Session& session, Seat seat);
    void start();
    void rename(Seat seat, const std::string& name);

    void remove(Session& session);
    void kick(Seat seat);
    void kickWatcher(Session& watcher);
    /// The session is ending. Its seat is kept, if there is anything to come back to.
    void drop(Session& session);
    void expire(const std::string& tokenHash);

    /// For a new room. An empty `runId` makes `run` the start of a new one.
    void restore(const RoomRecord& record, const std::string& runId, const std::optional<RunRecord>& run);
    /// Leaves memory, and stays in the store. No player may be connected.
    void unload();

private:
    /// What most rooms never need.
    struct Rarities {
        std::set<SessionId> kicked;
        /// Those who left this game dead, and must not come back to life by joining again.
        std::set<SessionId> fallen;
        std::vector<Event> ghostKeys;
        /// Until this rings, those who were connected before a restart are expected back.
        std::optional<Alarm> expected;
    };

    [[nodiscard]] Rarities& rarities();
    void refuseIfKicked(const Session& session) const;
    Seat fill(Occupant occupant);
    void vacate(Seat seat, std::string_view news);
    void chooseHost();
    void close();
    void retire();
    void stopExpecting();
    void beginRun(const std::vector<Seat>& players, const std::string& id);
    void instructComputers();
    void save();
    void saveRun();
    void addWayToWatch();
    void noteEnd(const Event& event);
    [[nodiscard]] Seat seatWithToken(const std::string& tokenHash) const;
    void onEvent(const Event& event, const Effect& effect);
    void announce(const std::string& news, const Session* except = nullptr) const;

    Hub* hub_;
    std::string code_;
    RoomSetup setup_;
    std::array<std::unique_ptr<Occupant>, kSeats> seats_;
    Seat host_ = 0;
    std::vector<Session*> watchers_;
    std::unique_ptr<Run> run_;
    std::vector<std::string> playerNames_;
    std::string epilogue_;
    Date runStarted_;
    bool wasOver_ = false;
    std::unique_ptr<Rarities> rarities_;
};

}  // namespace warren::session
