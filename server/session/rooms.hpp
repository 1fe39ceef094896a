#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/session/alarms.hpp"
#include "server/session/match/mode.hpp"

namespace warren::session {

class Hub;
class Room;

constexpr std::chrono::minutes kSeatKeptFor{10};

/// Every room by its code, and every seat by its token.
class Rooms {
public:
    Rooms(Hub& hub, Alarms& alarms);

    /// It must be given a player at once.
    [[nodiscard]] std::shared_ptr<Room> open(const game::NamedGame& game, Mode mode, bool isPrivate);
    void close(const std::string& code) { byCode_.erase(code); }

    // These take any letter case, and return null for what they do not know.
    [[nodiscard]] std::shared_ptr<Room> withCode(std::string_view code) const;
    [[nodiscard]] std::shared_ptr<Room> withToken(std::string_view token) const;

    /// The public ones that someone is connected to, solo games last.
    [[nodiscard]] std::vector<const Room*> listed(std::size_t most) const;
    [[nodiscard]] bool isEmpty() const { return byCode_.empty() && byToken_.empty() && absences_.empty(); }

    [[nodiscard]] std::string issueToken(const Room& room);
    void revokeToken(const std::string& token);
    /// An absent player's seat is given up after `kSeatKeptFor`.
    void setAbsent(const std::string& token, bool absent);

private:
    struct Claim {
        std::string code;
        /// Only while its player is absent.
        std::optional<Time> expiry;
    };

    void expire();

    Hub* hub_;
    std::map<std::string, std::shared_ptr<Room>> byCode_;
    std::map<std::string, Claim> byToken_;
    std::set<std::pair<Time, std::string>> absences_;
    Alarm nextExpiry_;
};

}  // namespace warren::session
