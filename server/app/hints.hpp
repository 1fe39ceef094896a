#pragma once

#include "server/app/pars.hpp"

namespace warren::app {

/// The next step of a best route, from the solver.
class Hints {
public:
    Hints(Directory& directory, Pars& pars, DailyHints& daily, Budgets& budgets, Worker& worker)
        : directory_{&directory}, pars_{&pars}, daily_{&daily}, budgets_{&budgets}, worker_{&worker} {}

    void handle(Session& session, const AskHint& command);

private:
    void search(Session& session);
    [[nodiscard]] Hint hintFrom(const Session& session, const game::Solution& solution);

    Directory* directory_;
    Pars* pars_;
    DailyHints* daily_;
    Budgets* budgets_;
    Worker* worker_;
};

}  // namespace warren::app
