#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "common/key.hpp"
#include "server/game/direction.hpp"

namespace warren::game {

/// What a player asks for. Each game gives the four arrows' actions its own meaning.
enum class Action : std::uint8_t { Unknown, Left, Right, Up, Down, Quit, RestartLevel, RestartGame };

[[nodiscard]] constexpr bool isMovement(Action action) {
    return action >= Action::Left && action <= Action::Down;
}

[[nodiscard]] constexpr Action actionOf(Direction direction) {
    return std::array{Action::Up, Action::Right, Action::Down, Action::Left}.at(indexOf(direction));
}

/// For one of the four movements.
[[nodiscard]] constexpr Direction directionOf(Action action) {
    return *std::ranges::find(kDirections, action, actionOf);
}

struct Binding {
    char key = ' ';
    Action action = Action::Unknown;
    std::string_view label;
};

/// A game's keys.
class Controls {
public:
    explicit Controls(std::vector<Binding> bindings) : bindings_{std::move(bindings)} {}

    [[nodiscard]] Action actionOf(Key key) const;
    /// As `actionOf`, but the arrows work too.
    [[nodiscard]] Action fullScreenActionOf(Key key) const;
    /// The action must have a key.
    [[nodiscard]] const Binding& bindingOf(Action action) const;
    [[nodiscard]] bool binds(Key key) const { return actionOf(key) != Action::Unknown; }
    [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }

private:
    std::vector<Binding> bindings_;
};

}  // namespace warren::game
