#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/app/directory.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// Each game's solutions, worked out once, when they are first wanted.
class Pars {
public:
    using GamePointer = std::shared_ptr<const game::Game>;

    Pars(Worker& worker, std::function<void()> onKnown) : worker_{&worker}, onKnown_{std::move(onKnown)} {}

    /// For each level, without the routes. Null until they are known; ask again after `onKnown`.
    [[nodiscard]] const std::vector<game::Solution>* of(const GamePointer& game);
    /// `done` is called once `of` has an answer.
    void whenKnown(const GamePointer& game, Callback<bool> done);

private:
    void remember(const GamePointer& game, std::vector<game::Solution> levels);

    Worker* worker_;
    std::function<void()> onKnown_;
    std::map<std::weak_ptr<const game::Game>, std::vector<game::Solution>, std::owner_less<>> known_;
    std::vector<std::pair<GamePointer, Callback<bool>>> waiting_;
    // One at a time, so that a player who opens every game cannot fill the worker's queue.
    Task task_;
};

/// The next step of a best route, from the solver.
class Hints {
public:
    Hints(Directory& directory, Pars& pars, Worker& worker, const Alarms& alarms)
        : directory_{&directory},
          pars_{&pars},
          worker_{&worker},
          solverTime_{alarms, std::chrono::seconds{15}, Reason::TooManyHints} {}

    void handle(Session& session, const AskHint& command);

private:
    void search(Session& session);
    [[nodiscard]] Hint hintFrom(const Session& session, const game::Solution& solution);

    Directory* directory_;
    Pars* pars_;
    Worker* worker_;
    /// The solver's time, by address.
    Throttle solverTime_;
};

}  // namespace warren::app
