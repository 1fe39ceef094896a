#pragma once

#include "server/app/commands.hpp"
#include "server/app/pars.hpp"
#include "server/app/progress_book.hpp"

namespace warren::app {

/// Shows people their progress. A win can come before its game's par is known, so this adds the pars.
class ProgressReports {
public:
    ProgressReports(ProgressBook& book, const GameLibrary& games, Pars& pars)
        : book_{&book}, games_{&games}, pars_{&pars} {}

    void handle(Session& session, const ListProgress& command);

    /// With the pars that are known by now. The session's details change when more are.
    [[nodiscard]] const SharedProgress& of(Session& session);

private:
    /// Returns a won game whose par is still being looked for; null if there is none.
    Pars::GamePointer addPars(Session& session);
    void reply(Session& session);
    void replyWithPars(Session& session);

    ProgressBook* book_;
    const GameLibrary* games_;
    Pars* pars_;
};

}  // namespace warren::app
