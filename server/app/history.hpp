#pragma once

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"
#include "server/app/pars.hpp"

namespace warren::app {

/// Scores and finished runs: listing them, watching one, racing it, and playing on from it.
class History {
public:
    History(Directory& directory, GameLibrary& games, Pars& pars, storage::Store& store, Budgets& budgets,
            Worker& worker, Calendar calendar)
        : directory_{&directory},
          games_{&games},
          pars_{&pars},
          store_{&store},
          budgets_{&budgets},
          worker_{&worker},
          calendar_{std::move(calendar)} {}

    void handle(Session& session, const ListScores& command);
    void handle(Session& session, const RaceGhost& command);
    void handle(Session& session, const ListRuns& command);
    void handle(Session& session, const WatchRun& command);
    void handle(Session& session, const ExportRun& command);
    void handle(Session& session, const Seek& command);
    static void handle(Session& session, const PlayOn& command);
    static void handle(Session& session, const SetSpeed& command);
    void handle(Session& session, const TakeOver& command);

    using SharedRun = std::shared_ptr<storage::SavedRun>;
    /// A run of today's puzzle is not hidden from whoever played it.
    enum class Reader : std::uint8_t { Anyone, Owner };
    /// One that may be watched. Takes any letter case.
    void readRun(Session& session, const std::string& id, Reader reader, const Next<SharedRun>& next);

private:
    void readScores(Session& session, const std::string& name, int most, const Next<ScoreTable>& next);
    void raceBest(Session& session, const std::string& game);
    void race(Session& session, const std::string& id, const SharedRun& run, const game::NamedGame& game);
    [[nodiscard]] bool isShown(const std::optional<Date>& from) const { return from && *from <= calendar_(); }
    /// Has the worker do `work()`, which takes as long as a run is, and goes on with the command.
    template <typename Value>
    void goThrough(Session& session, auto work, const Next<Value>& next) {
        const auto job = [work = std::move(work)](const std::stop_token& /*stop*/) { return work(); };
        worker_->compute(Worker::Lane::Replays, budgets_->replayJobOf(session), job, session.await(next));
    }

    Directory* directory_;
    GameLibrary* games_;
    Pars* pars_;
    storage::Store* store_;
    Budgets* budgets_;
    Worker* worker_;
    Calendar calendar_;
};

}  // namespace warren::app
