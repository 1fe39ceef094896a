#pragma once

#include "server/app/directory.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// Finished runs: listing them, watching one, racing it, and playing on from it.
class Replays {
public:
    Replays(Directory& directory, OpenRooms& rooms, Recorder& recorder, storage::RunRepository& runs,
            const ServerPolicy& policy, Alarms& alarms, Calendar calendar)
        : directory_{&directory},
          rooms_{&rooms},
          recorder_{&recorder},
          runs_{&runs},
          policy_{&policy},
          alarms_{&alarms},
          calendar_{std::move(calendar)} {}

    /// Whether anyone may watch a run that is shown from then.
    [[nodiscard]] bool isShown(const std::optional<Date>& from) const { return from && *from <= calendar_(); }
    /// Starts a race against a ghost that repeats that run, and replies.
    void race(Session& session, const game::NamedGame& game, const std::string& runId);

    void handle(Session& session, const ListRuns& command);
    void handle(Session& session, const WatchRun& command);
    void handle(Session& session, const ExportRun& command);
    Reply handle(Session& session, const Seek& command);
    static Reply handle(Session& session, const PlayOn& command);
    static Reply handle(Session& session, const SetSpeed& command);
    void handle(Session& session, const TakeOver& command);

private:
    /// Goes on with a run that anyone may watch. Takes any letter case.
    void findShown(Session& session, const std::string& id,
                   const std::function<void(match::RunRecord)>& next);
    void checkPace(const Session& session) const;
    void chargeForEvents(const Session& session, std::size_t events);

    Directory* directory_;
    OpenRooms* rooms_;
    Recorder* recorder_;
    storage::RunRepository* runs_;
    const ServerPolicy* policy_;
    Alarms* alarms_;
    Calendar calendar_;
    /// By address. Going through a long run takes a while, and on the game thread.
    Throttle replaying_{std::chrono::seconds{10}, Reason::TooManyReplays};
};

}  // namespace warren::app
