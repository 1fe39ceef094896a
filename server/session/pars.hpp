#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "server/game/game.hpp"
#include "server/session/worker.hpp"

namespace warren::session {

/// Each game's solutions, worked out once, when they are first wanted.
class Pars {
public:
    Pars(Worker& worker, std::function<void()> onKnown) : worker_{&worker}, onKnown_{std::move(onKnown)} {}

    /// For each level, without the routes. Null until they are known; ask again after `onKnown`.
    [[nodiscard]] const std::vector<game::Solution>* of(const std::shared_ptr<const game::Game>& game);

private:
    Worker* worker_;
    std::function<void()> onKnown_;
    std::map<std::weak_ptr<const game::Game>, std::vector<game::Solution>, std::owner_less<>> known_;
    // One at a time, so that a player who opens every game cannot fill the worker's queue.
    Task task_;
};

}  // namespace warren::session
