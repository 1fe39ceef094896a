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

struct Occupant {
    std::string name;
    /// Null for a computer player, and for someone whose connection has dropped.
    Session* session = nullptr;
    /// Empty for a computer player.
    std::string token;
    std::optional<game::Skill> skill;

    [[nodiscard]] bool isAbsent() const { return session == nullptr && !skill; }
};

/// Who sits where and who watches, through any number of games. It closes when its last person has left.
/// What cannot be done throws `Refusal`. Callers hold a `shared_ptr` to it, since a call may close it.
class Room : public std::enable_shared_from_this<Room> {
public:
    Room(Hub& hub, std::string code, game::NamedGame game, Mode mode, bool isPrivate);

    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] const game::NamedGame& namedGame() const { return game_; }
    [[nodiscard]] const game::Game& game() const { return *game_.game; }
    /// The game's title, or its name if it has none.
    [[nodiscard]] const std::string& title() const;
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] bool isPrivate() const { return isPrivate_; }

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
    /// `wanted` if that player is in the game, or else another who is.
    [[nodiscard]] Seat viewpointFor(Seat wanted) const;

    void seat(Session& session);
    void addBot(game::Skill skill);
    void watch(Session& session);
    void resume(Session& session, std::string_view token);
    void start();
    void rename(Seat seat, const std::string& name);

    void remove(Session& session);
    void kick(Seat seat);
    void kickWatcher(Session& watcher);
    /// The session is ending. Its seat is kept, if there is anything to come back to.
    void drop(Session& session);
    void expire(std::string_view token);

private:
    Seat fill(Occupant occupant);
    void vacate(Seat seat, std::string_view news);
    void chooseHost();
    void close();
    [[nodiscard]] Seat seatWithToken(std::string_view token) const;
    void onEvent(const Event& event, const Effect& effect);
    void announce(const std::string& news, const Session* except = nullptr) const;

    Hub* hub_;
    std::string code_;
    game::NamedGame game_;
    Mode mode_;
    bool isPrivate_;
    std::array<std::unique_ptr<Occupant>, kSeats> seats_;
    Seat host_ = 0;
    std::vector<Session*> watchers_;
    std::set<SessionId> kicked_;
    std::unique_ptr<Run> run_;
    std::vector<std::string> playerNames_;
};

}  // namespace warren::session
