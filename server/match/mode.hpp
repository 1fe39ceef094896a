#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "server/match/event.hpp"

namespace warren::match {

enum class Mode : std::uint8_t { Solo, Coop, Versus, Race };

inline constexpr std::array kSharedModes{Mode::Coop, Mode::Versus, Mode::Race};

struct BotTiming {
    GameTime betweenKeys{};
    /// Before setting off on a new map, since people have to look at it first.
    GameTime toLook{};
};

/// How a mode's rooms and runs behave. What happens on the board is in its `Match`.
struct ModeRules {
    std::string_view name;
    Seat seats = kSeats;
    Seat fewestPlayers = 1;
    bool allowsLateJoin = false;
    bool revivesDead = false;
    /// Keys queue behind timers and other players, and the clock stops while no player is connected.
    /// Otherwise each key is applied at once, and the clock runs on, since the time is ranked.
    bool isRealTime = true;
    /// The least time between a player's keys.
    GameTime pace{};
    /// Easy, then hard.
    std::array<BotTiming, 2> bots{{{GameTime{420}, GameTime{2000}}, {GameTime{190}, GameTime{1000}}}};
    /// A computer player plans a whole level at once, and so looks at the map after each plan.
    bool botsPlanLevels = false;

    /// A countdown before the run's clock starts. A race has its own, among its events.
    std::chrono::seconds leadIn{};
    /// While the match has no timer of its own, it is stopped after this long without an event. Zero for
    /// never.
    std::chrono::seconds longestIdle{};

    /// A room for one has no waiting room and no host, and closes when its game is over and its player gone.
    [[nodiscard]] constexpr bool isForOne() const { return seats == 1; }
};

constexpr GameTime kPace{100};
/// At the start of a race.
constexpr GameTime kCountdown{3'000};

inline constexpr std::array kModeRules{
    ModeRules{.name = "solo", .seats = 1, .isRealTime = false},
    ModeRules{.name = "coop", .allowsLateJoin = true},
    ModeRules{.name = "versus",
              .fewestPlayers = 2,
              .revivesDead = true,
              .pace = kPace,
              .leadIn = std::chrono::seconds{3}},
    // The computer knows the best route at once, so in a race it needs a bigger handicap.
    ModeRules{.name = "race",
              .fewestPlayers = 2,
              .pace = kPace,
              .bots = {{{GameTime{650}, GameTime{4000}}, {GameTime{260}, GameTime{1500}}}},
              .botsPlanLevels = true,
              .longestIdle = std::chrono::seconds{60}},
};

[[nodiscard]] constexpr const ModeRules& rulesOf(Mode mode) {
    return kModeRules.at(static_cast<std::size_t>(mode));
}

[[nodiscard]] constexpr std::string_view nameOf(Mode mode) {
    return rulesOf(mode).name;
}

}  // namespace warren::match
