#pragma once

#include <map>
#include <set>

#include <atomic>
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
        /// Each has a job for it, so that none waits in another's queue.
        std::set<std::string> payers;
        /// Set by the first of those jobs to start. The others then do nothing.
        std::shared_ptr<std::atomic_flag> isTaken = std::make_shared<std::atomic_flag>();
    };

    /// False if the asker's address has too many jobs queued already.
    bool request(const GamePointer& game, const Session& asker);
    void finish(const GamePointer& game, const std::string& payer, Result<std::optional<Levels>> result);
    void remember(const GamePointer& game, Levels levels);

    Directory* directory_;
    Budgets* budgets_;
    Worker* worker_;
    std::map<std::weak_ptr<const game::Game>, Levels, std::owner_less<>> known_;
    std::size_t sweepAt_ = 0;
    std::map<GamePointer, Search> searches_;
    /// How many jobs each address has for those.
    std::map<std::string, std::size_t> jobsByPayer_;
    SlicedQueue telling_;
    Task jobs_;
    std::stop_token jobsCancelled_ = jobs_.begin();
};

}  // namespace warren::app
