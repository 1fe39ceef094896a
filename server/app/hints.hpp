#pragma once

#include "server/app/directory.hpp"
#include "server/app/pars.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// The next step of a best route, from the solver.
class Hints {
public:
    Hints(Directory& directory, Pars& pars, Worker& worker, const ServerPolicy& policy, Alarms& alarms)
        : directory_{&directory}, pars_{&pars}, worker_{&worker}, policy_{&policy}, alarms_{&alarms} {}

    void handle(Session& session, const AskHint& command);

private:
    void search(Session& session);
    [[nodiscard]] Hint hintFrom(const Session& session, const game::Solution& solution);

    Directory* directory_;
    Pars* pars_;
    Worker* worker_;
    const ServerPolicy* policy_;
    Alarms* alarms_;
    /// The solver's time, by address.
    Throttle solverTime_{std::chrono::seconds{15}, Reason::TooManyHints};
};

}  // namespace warren::app
