#pragma once

#include <memory>
#include <unordered_set>

#include "server/game/game.hpp"
#include "server/runtime/worker.hpp"

namespace warren::app {

/// Holds the games that are in no catalogue, until nobody else does, and then has the worker free them. So a
/// large one is neither freed on the game thread, nor read again for each visit.
class GameKeeper {
public:
    GameKeeper(Worker& worker, Alarms& alarms) : worker_{&worker}, alarms_{&alarms} {}

    void keep(std::shared_ptr<const game::Game> game);

private:
    void sweep();

    Worker* worker_;
    Alarms* alarms_;
    std::unordered_set<std::shared_ptr<const game::Game>> games_;
    Alarm sweeping_{*alarms_, [this] { sweep(); }};
};

}  // namespace warren::app
