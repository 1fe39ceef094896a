#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "server/app/policy.hpp"
#include "server/rooms/room.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// Owns the rooms that are in memory. A room that nobody is in is only in the store, and is loaded when it
/// is asked for. A room that is handed out is put aside again, unless someone enters it at once.
class OpenRooms {
public:
    OpenRooms(rooms::RoomContext context, storage::RoomRepository& saved, const ServerPolicy& policy);

    /// A new room: empty, or with this state.
    void open(match::Setup setup, std::optional<rooms::RoomState> state, const Callback<rooms::Room*>& done);
    /// From memory or the store; null if there is none. Codes are in capitals.
    void load(const std::string& code, Callback<rooms::Room*> done);
    /// From memory alone.
    [[nodiscard]] rooms::Room* find(std::string_view code) const;
    /// Some of the public rooms that a player is connected to, solo games last.
    [[nodiscard]] std::vector<const rooms::Room*> listed() const;
    [[nodiscard]] std::size_t count() const { return rooms_.size(); }

    /// Puts it aside soon, unless someone is in it by then.
    void noteIdle(const rooms::Room& room);
    /// Destroys a room that has closed.
    void remove(const rooms::Room& room);

private:
    /// Gives up the claim on the code if the room is refused.
    Result<rooms::Room*> add(const std::string& code, match::Setup setup,
                             std::optional<rooms::RoomState> state);
    Result<rooms::Room*> restore(const std::string& code, Result<std::optional<storage::LoadedRoom>> result);
    void putIdleAside();
    void expireSaved();
    [[nodiscard]] Date expiryLine() const { return context_.calendar() - policy_->keepFor; }

    rooms::RoomContext context_;
    storage::RoomRepository* saved_;
    const ServerPolicy* policy_;
    /// The keys are the rooms' own codes.
    std::map<std::string_view, std::unique_ptr<rooms::Room>> rooms_;
    /// Who waits for each room that is being read, so that it is read once.
    std::map<std::string, std::vector<Callback<rooms::Room*>>> loading_;
    std::set<std::string> idle_;
    Alarm idleness_{*context_.runs.alarms, [this] { putIdleAside(); }};
    Alarm expiry_{*context_.runs.alarms, [this] { expireSaved(); }};
    Task reads_;
    std::stop_token readsCancelled_ = reads_.begin();
};

}  // namespace warren::app
