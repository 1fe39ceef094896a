#pragma once

#include <memory>
#include <string>

#include "server/game/catalogue.hpp"
#include "server/game/game.hpp"

namespace warren::session {

/// One game being played. Every action on a world goes through its room.
class Room {
public:
    explicit Room(game::NamedGame game) : game_{std::move(game)}, world_{game_.game->start()} {}

    [[nodiscard]] const game::Game& game() const { return *game_.game; }
    [[nodiscard]] const game::World& world() const { return *world_; }
    [[nodiscard]] bool isOver() const { return world_->outcome() != game::Outcome::Playing; }

    /// The game's title, or its name if it has none.
    [[nodiscard]] const std::string& title() const {
        return game().description().heading.title.empty() ? game_.name : game().description().heading.title;
    }

    game::Response act(game::Action action) { return world_->act(action); }

private:
    game::NamedGame game_;
    std::unique_ptr<game::World> world_;
};

}  // namespace warren::session
