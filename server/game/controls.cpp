#include "server/game/controls.hpp"

#include <algorithm>

namespace warren::game {

Action Controls::actionOf(Key key) const {
    const auto found =
        std::ranges::find(bindings_, key, [](const Binding& bound) { return keyOf(bound.key); });
    return found == bindings_.end() ? Action::Unknown : found->action;
}

const Binding& Controls::bindingOf(Action action) const {
    return *std::ranges::find(bindings_, action, &Binding::action);
}

Action Controls::fullScreenActionOf(Key key) const {
    switch (key) {
        case Key::Left: return Action::Left;
        case Key::Right: return Action::Right;
        case Key::Up: return Action::Up;
        case Key::Down: return Action::Down;
        default: return actionOf(key);
    }
}

}  // namespace warren::game
