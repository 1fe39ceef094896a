#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "client/programs/process.hpp"
#include "server/ui/json/request.hpp"
#include "server/ui/json/states.hpp"

namespace warren::client {

/// Why a bot has lost a game outright.
struct Forfeit {
    enum class Kind : std::uint8_t { Crash, Hang, Flood, Nonsense };

    Kind kind = Kind::Crash;
    /// To follow the bot's name: "exited with status 1".
    std::string why;
    /// It is for the whole game, and not for one move.
    bool countsFromStart = false;
};

[[nodiscard]] std::string_view nameOf(Forfeit::Kind kind);

/// To follow "the bot".
[[nodiscard]] std::string describeBadLine(const ui::json::Error& error);

/// A bot's program, through one game of a tournament. It is sent what a server would send.
class BotProcess {
public:
    /// It has `timeLimit` for each move, and more for the first.
    BotProcess(const std::string& command, std::uint64_t seed, TimeLimit timeLimit);

    /// After a forfeit the program has been ended.
    [[nodiscard]] std::variant<game::Action, Forfeit> askForMove(const ui::MatchView& view, match::Seat seat);
    /// Sends the last state, and ends its input.
    void tellEnding(const ui::MatchView& view, match::Seat seat);
    /// After that: waits a moment for it to exit. It forfeits if it has sent more moves than it had states.
    [[nodiscard]] std::optional<Forfeit> finish();
    [[nodiscard]] std::string errors() const { return process_.errors(); }

private:
    void sendState(const ui::MatchView& view, match::Seat seat);
    [[nodiscard]] std::variant<game::Action, Forfeit> awaitMove(TimeLimit limit);
    /// Takes requests from its output up to the first move. Nothing if there is none yet.
    [[nodiscard]] std::optional<std::variant<game::Action, Forfeit>> takeMove();

    Process process_;
    TimeLimit timeLimit_;
    ui::json::StateReporter reporter_;
    /// The id of its last move, whose reply follows the next state. Nothing before the first.
    std::optional<ui::json::Value> lastMove_;
    /// What has been taken from its output since the last state.
    std::size_t bytesTaken_ = 0;
    std::string sending_;
};

}  // namespace warren::client
