#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/app/game_library.hpp"
#include "server/app/observer.hpp"
#include "server/app/policy.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// Owns the rooms that are in memory. A room that nobody is in is only in the store, and is loaded when it
/// is asked for. A room that is handed out is put aside again, unless someone enters it at once.
class OpenRooms {
public:
    OpenRooms(rooms::RoomContext context, storage::RoomRepository& saved, GameLibrary& games,
              const ServerPolicy& policy);

    /// Under a new code.
    void open(rooms::RestoredRoom restored, const Callback<Room*>& done);
    /// Looks in memory and then in the store, and answers null if there is none. Codes are in capitals.
    /// `owner` pays for playing a stored run through.
    void load(const std::string& code, const Worker::Owner& owner, const Callback<Room*>& done);
    void findToken(const std::string& tokenHash, const Callback<storage::TokenHolder>& done) {
        saved_->findToken(tokenHash, done);
    }

    /// In memory alone.
    [[nodiscard]] Room* find(const std::string& code) const;
    /// Some of the public rooms that a player is connected to, solo games last.
    [[nodiscard]] RoomList listed() const;
    /// Some of the listed versus rooms in which a seat has changed or a game has ended in the last two
    /// minutes, so that the host is likely to be there. The latest first.
    [[nodiscard]] std::vector<Room*> latelyWaiting() const;
    /// The solo games of that name which are open only because somebody watches them.
    [[nodiscard]] std::vector<Room*> watchedSoloGamesOf(const std::string& name) const;
    void listSaved(int most, const Callback<Listings>& done) { saved_->latest(most, done); }
    [[nodiscard]] std::size_t count() const { return rooms_.size(); }

    /// Puts it aside soon, unless someone is in it by then.
    void noteIdle(const Room& room);
    /// Someone has taken a seat or left one, or the setup has changed.
    void noteSeats(const Room& room);
    /// The same, or a game has ended.
    void noteWaiting(const Room& room);
    /// Lets go of a room that has closed.
    std::unique_ptr<Room> remove(const Room& room);

private:
    struct Entry {
        storage::Claim claim;
        std::unique_ptr<Room> room;
    };

    Room* add(const storage::Claim& claim, rooms::RestoredRoom restored);
    void restore(storage::ClaimedRoom saved, const Worker::Owner& owner, const Callback<Room*>& done);
    void tellWaiters(const std::string& code, const Worker::Owner& owner, Result<Room*> loaded);
    void putIdleAside();
    [[nodiscard]] Date expiryLine() const { return context_.calendar() - policy_->keepFor; }

    rooms::RoomContext context_;
    storage::RoomRepository* saved_;
    GameLibrary* games_;
    const ServerPolicy* policy_;
    /// The keys are the claims' own codes.
    std::map<std::string_view, Entry> rooms_;
    /// The public rooms that a player is connected to: those for several, and the solo games.
    std::array<std::map<std::string_view, const Room*>, 2> listed_;
    /// Who waits for each room that is being read, so that it is read once.
    std::map<std::string, std::vector<Callback<Room*>>> loading_;
    std::set<std::string> idle_;
    std::deque<std::pair<std::string, Time>> waiting_;
    Alarm idleness_{*context_.runs.alarms, [this] { putIdleAside(); }};
    SlicedQueue waiters_{*context_.runs.alarms};
    Task reads_;
    std::stop_token readsCancelled_ = reads_.begin();
};

}  // namespace warren::app
