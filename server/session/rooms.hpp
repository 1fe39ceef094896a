#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/session/alarms.hpp"
#include "server/session/saving/records.hpp"

namespace warren::session {

class Hub;
class Room;

/// While others play on. A room that nobody is connected to is kept whole, for much longer.
constexpr std::chrono::minutes kSeatKeptFor{10};

/// Every room by its code, and every seat by its token. Rooms that nobody is in are only in the store, and
/// are loaded when they are asked for.
class Rooms {
public:
    Rooms(Hub& hub, Alarms& alarms);

    /// It must be given a player at once. Throws `Refusal`.
    [[nodiscard]] std::shared_ptr<Room> open(const RoomSetup& setup);
    /// For a room that is leaving memory.
    void forget(const Room& room);
    /// Unloads it soon, unless someone is in it by then.
    void noteIdle(const Room& room);

    // These take any letter case, return null for what they do not know, and throw `Refusal`.
    [[nodiscard]] std::shared_ptr<Room> withCode(std::string_view code);
    [[nodiscard]] std::shared_ptr<Room> withToken(std::string_view token);

    /// The public ones that someone is connected to, solo games last.
    [[nodiscard]] std::vector<const Room*> listed(std::size_t most) const;
    /// Of those in memory.
    [[nodiscard]] std::size_t count() const { return byCode_.size(); }
    [[nodiscard]] bool isEmpty() const {
        return byCode_.empty() && byTokenHash_.empty() && absences_.empty();
    }

    /// `tokenHash` must stay where it is until it is revoked.
    void registerToken(Room& room, const std::string& tokenHash);
    void revokeToken(const std::string& tokenHash);
    /// An absent player's seat is given up after `kSeatKeptFor`.
    void setAbsent(const std::string& tokenHash, bool absent);

private:
    struct Claim {
        Room* room = nullptr;
        /// Only while its player is absent.
        std::optional<Time> expiry;
    };

    [[nodiscard]] std::shared_ptr<Room> load(const std::string& code);
    void expireSeat();
    void unloadIdle();
    void expireSaved();

    Hub* hub_;
    /// The keys of these two are the rooms' own strings.
    std::map<std::string_view, std::shared_ptr<Room>> byCode_;
    std::map<std::string_view, Claim> byTokenHash_;
    std::set<std::pair<Time, std::string>> absences_;
    std::set<std::string> idle_;
    Alarm seatExpiry_;
    Alarm unloading_;
    Alarm savedExpiry_;
};

[[nodiscard]] std::string newToken();
[[nodiscard]] std::string hashOfToken(std::string_view token);

}  // namespace warren::session
