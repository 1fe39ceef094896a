// What a player is told about a game. A server and a tournament send the same.

#pragma once

#include "server/ui/json/message.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui::json {

/// Makes one client's `level` and `state` messages.
class StateReporter {
public:
    /// Another game has begun, so its level must be told even if it is the same.
    void forgetLevel() { level_.reset(); }
    /// Nothing if it has been told. Ask before each state.
    [[nodiscard]] std::optional<Message> newLevel(const MatchView& view, Seat seat);
    [[nodiscard]] Message nextState(const MatchView& view, Seat seat);

private:
    std::optional<std::size_t> level_;
    std::uint64_t seq_ = 0;
};

[[nodiscard]] std::string_view wordFor(game::Outcome outcome);

}  // namespace warren::ui::json
