#pragma once

#include <cstdint>
#include <map>

#include "common/frame.hpp"
#include "server/game/catalogue.hpp"
#include "server/session/alarms.hpp"
#include "server/session/house_rules.hpp"
#include "server/session/names.hpp"
#include "server/session/pars.hpp"
#include "server/session/rooms.hpp"
#include "server/session/saving/archive.hpp"
#include "server/session/throttle.hpp"
#include "server/session/worker.hpp"

namespace warren::session {

class Session;
using SessionId = std::uint64_t;

/// Whether others can come: a local hub has no use for codes, tokens or chat.
enum class Reach : std::uint8_t { Local, Online };

struct Throttles {
    /// By address, so that connecting again does not help.
    Throttle guesses{std::chrono::seconds{27}};
    Throttle passwords{std::chrono::seconds{27}};
    Throttle hints{std::chrono::seconds{15}};
    Throttle replays{std::chrono::seconds{10}};
    /// By session.
    Throttle chat{std::chrono::seconds{9}};
};

/// Since the start.
struct Totals {
    /// Keys, and all else that has happened in games.
    std::uint64_t events = 0;
    std::uint64_t wrongPasswords = 0;
};

/// What all of a server's sessions share. It outlives them, and one thread uses it.
class Hub {
public:
    Hub(game::Catalogue catalogue, Clock clock, Worker& worker, Reach reach, const Saving& saving = {});

    [[nodiscard]] const game::Catalogue& catalogue() const { return catalogue_; }
    [[nodiscard]] const HouseRules& rules() const { return rules_; }
    /// Games in progress keep the version that they began with, and those who are in stay in.
    void replace(game::Catalogue catalogue, HouseRules rules);

    [[nodiscard]] bool isOnline() const { return reach_ == Reach::Online; }
    [[nodiscard]] Time now() const { return alarms_.now(); }
    [[nodiscard]] Alarms& alarms() { return alarms_; }
    [[nodiscard]] Worker& worker() const { return *worker_; }
    [[nodiscard]] Names& names() { return names_; }
    [[nodiscard]] Pars& pars() { return pars_; }
    /// Null where nothing is saved.
    [[nodiscard]] Archive* archive() const { return archive_.get(); }
    [[nodiscard]] Rooms& rooms() { return rooms_; }
    [[nodiscard]] Throttles& throttles() { return throttles_; }
    [[nodiscard]] Totals& totals() { return totals_; }

    /// Where each frame is drawn just before it is sent, so that no player has to hold one.
    [[nodiscard]] Frame& canvas() { return canvas_; }

    /// From now on, the saved rooms stay as they are: their players have not left, the server has.
    void stop() { isStopping_ = true; }
    [[nodiscard]] bool isStopping() const { return isStopping_; }

    /// For watching a file: `replay` then always means this run.
    void giveRun(RunRecord run) { givenRun_ = std::move(run); }
    [[nodiscard]] const std::optional<RunRecord>& givenRun() const { return givenRun_; }

    /// In the order they came.
    [[nodiscard]] const std::map<SessionId, Session*>& sessions() const { return sessions_; }
    [[nodiscard]] SessionId enrol(Session& session);
    void forget(SessionId id) { sessions_.erase(id); }

private:
    void redrawAll();

    game::Catalogue catalogue_;
    HouseRules rules_;
    Reach reach_;
    Alarms alarms_;
    Worker* worker_;
    Names names_;
    Pars pars_;
    Throttles throttles_;
    Frame canvas_;
    std::map<SessionId, Session*> sessions_;
    SessionId lastId_ = 0;
    Totals totals_;
    std::unique_ptr<Archive> archive_;
    std::optional<RunRecord> givenRun_;
    bool isStopping_ = false;
    Rooms rooms_;
};

}  // namespace warren::session
