#pragma once

#include "server/app/commands.hpp"
#include "server/app/pars.hpp"
#include "server/app/progress_book.hpp"

namespace warren::app {

/// How many of the catalogue's games someone has won, and won at par.
struct ProgressTotal {
    std::size_t won = 0;
    std::size_t atPar = 0;
};

// These take as long as the progress is, however large the catalogue.
[[nodiscard]] ProgressTotal totalOf(const players::Progress& progress, const game::Catalogue& games);
/// The place of the next game worth playing: from the last one played on, the first that is not won, or else
/// the first that is not at par. Nothing if all are.
[[nodiscard]] std::optional<std::size_t> nextGameOf(const players::Progress& progress,
                                                    const game::Catalogue& games);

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
