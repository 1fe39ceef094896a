#pragma once

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"
#include "server/app/hints.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// Scores and finished runs: listing them, watching one, racing it, and playing on from it.
class History {
public:
    History(Directory& directory, GameLibrary& games, Pars& pars, storage::Store& store, const Alarms& alarms,
            Calendar calendar)
        : directory_{&directory},
          games_{&games},
          pars_{&pars},
          store_{&store},
          calendar_{std::move(calendar)},
          replaying_{alarms, std::chrono::seconds{10}, Reason::TooManyReplays} {}

    void handle(Session& session, const ListScores& command);
    void handle(Session& session, const RaceGhost& command);
    void handle(Session& session, const ListRuns& command);
    void handle(Session& session, const WatchRun& command);
    void handle(Session& session, const ExportRun& command);
    void handle(Session& session, const Seek& command);
    static void handle(Session& session, const PlayOn& command);
    static void handle(Session& session, const SetSpeed& command);
    void handle(Session& session, const TakeOver& command);

private:
    void readScores(Session& session, const std::string& name, int most, const Next<ScoreTable>& next);
    /// One that anyone may watch. Takes any letter case.
    void readRun(Session& session, const std::string& id, const Next<match::RunRecord>& next);
    [[nodiscard]] bool isShown(const std::optional<Date>& from) const { return from && *from <= calendar_(); }
    void chargeForEvents(const Session& session, std::size_t events);

    Directory* directory_;
    GameLibrary* games_;
    Pars* pars_;
    storage::Store* store_;
    Calendar calendar_;
    /// By address. Going through a long run takes a while, and on the game thread.
    Throttle replaying_;
};

}  // namespace warren::app
