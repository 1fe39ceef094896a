#pragma once

#include <map>
#include <set>

#include "server/app/directory.hpp"

namespace warren::app {

/// Each game's solutions, worked out once, on the solver time of whoever first wants them.
class Pars {
public:
    using GamePointer = std::shared_ptr<const game::Game>;
    /// For each level, without the routes.
    using Levels = std::vector<game::Solution>;

    Pars(Directory& directory, Budgets& budgets, Worker& worker, Alarms& alarms)
        : directory_{&directory}, budgets_{&budgets}, worker_{&worker}, telling_{alarms} {}

    /// Null until they are known. The asker's details then change.
    [[nodiscard]] const Levels* of(const GamePointer& game, const Session& asker);
    /// Goes on with the session's command once `of` has an answer.
    void whenKnown(const GamePointer& game, Session& session, const std::function<void()>& next);

private:
    struct Search {
        std::set<PlayerId> askers;
        std::vector<Callback<bool>> waiting;
    };

    void start(const GamePointer& game, const Session& asker);
    void remember(const GamePointer& game, Levels levels);

    Directory* directory_;
    Budgets* budgets_;
    Worker* worker_;
    std::map<std::weak_ptr<const game::Game>, Levels, std::owner_less<>> known_;
    std::size_t sweepAt_ = 0;
    std::map<GamePointer, Search> searches_;
    /// How many of those each address has started.
    std::map<std::string, std::size_t> searchesByPayer_;
    SlicedQueue telling_;
    Task jobs_;
    std::stop_token jobsCancelled_ = jobs_.begin();
};

}  // namespace warren::app
