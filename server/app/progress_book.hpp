#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/app/game_library.hpp"
#include "server/app/game_marks.hpp"
#include "server/app/policy.hpp"
#include "server/app/session.hpp"
#include "server/players/progress.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// The last move on the ladder.
struct LadderStep {
    std::string run;
    int from = 1;
    int to = 1;
};

/// One person's progress, which their connections share.
struct SharedProgress {
    /// What it is stored under; empty for a guest's, which is not.
    std::string name;
    players::AccountId account = 0;
    /// Until it is loaded, it has only the changes since.
    players::Progress progress;
    GameMarks marks;
    bool isLoaded = true;
    /// Why it could not be read, if so. Play goes on without it.
    std::optional<Refusal> unreadable;
    /// Not empty while it is being read.
    std::vector<std::function<void()>> waiting;
    LadderStep lastStep;
};

/// Keeps everyone's progress. An account's is saved, and so is that of local play. A guest's lasts their
/// visit.
class ProgressBook {
public:
    ProgressBook(storage::ProgressRepository& saved, const GameLibrary& games, const ServerPolicy& policy,
                 Calendar calendar)
        : saved_{&saved}, games_{&games}, policy_{&policy}, calendar_{std::move(calendar)} {}

    [[nodiscard]] players::Day today() const { return std::chrono::floor<std::chrono::days>(calendar_()); }

    /// As far as it is loaded, with marks for the present catalogue. Only `add` may change its progress.
    [[nodiscard]] const std::shared_ptr<SharedProgress>& of(Session& session);
    /// Goes on with the session's command once their progress is loaded.
    void whenLoaded(Session& session, const std::function<void()>& next);
    /// They have logged in or taken a seat, and will soon need their progress. An account takes over what
    /// they have done as a guest.
    void startLoading(Session& session);
    /// It is saved no later than the next change to a room, which output waits for.
    void add(Session& session, players::Progress change);

    /// Their solo game has ended.
    void noteEnding(Session& session);
    /// They are leaving a solo game that has not ended.
    void noteLeaving(Session& session);
    /// They leave it by their own wish, and cannot come back.
    void noteGivingUp(Session& session) { climb(session); }

private:
    using Pointer = std::shared_ptr<SharedProgress>;

    /// Gives the session the progress of whoever it is by now: a login merges a guest's into the account's.
    /// Null for a guest who has done nothing yet, as most who are playing have.
    const Pointer& attach(Session& session);
    [[nodiscard]] const Pointer& attachOrMake(Session& session);
    [[nodiscard]] Pointer open(const std::string& name, players::AccountId account);
    void keepForReturn(std::uint64_t key, const Pointer& shared);
    void load(const Pointer& shared, std::function<void()> next);
    void apply(SharedProgress& shared, players::Progress change);
    void mergeGuest(Session& session, SharedProgress guest);
    /// What their solo game adds, unless that is no listed game.
    [[nodiscard]] players::Progress changeInGame(const Session& session) const;
    /// Does nothing unless their game is the ladder puzzle that they were last given.
    void climb(Session& session);

    storage::ProgressRepository* saved_;
    const GameLibrary* games_;
    const ServerPolicy* policy_;
    Calendar calendar_;
    /// For those who have done nothing.
    Pointer none_ = std::make_shared<SharedProgress>();
    /// By account and name.
    std::map<std::pair<players::AccountId, std::string>, std::weak_ptr<SharedProgress>> open_;
    std::size_t sweepAt_ = 0;
    /// The latest guests' progress, by what they may come back with: a seat's token, or a page's secret.
    std::unordered_map<std::uint64_t, Pointer> guests_;
    std::deque<std::uint64_t> guestsInOrder_;
    Task reads_;
    std::stop_token readsCancelled_ = reads_.begin();
};

}  // namespace warren::app
