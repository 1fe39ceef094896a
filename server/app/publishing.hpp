#pragma once

#include "server/app/drafts.hpp"

namespace warren::app {

/// The commands that publish, list and withdraw players' games.
class Publishing {
public:
    static constexpr std::size_t kLongestName = 32;
    /// With the files' names.
    static constexpr std::size_t kLargestUpload = std::size_t{128} << 10U;

    Publishing(GameLibrary& games, Budgets& budgets, storage::Store& store, Worker& worker,
               const Alarms& clock, const ServerPolicy& policy, Calendar calendar, ActivityLog log)
        : games_{&games},
          budgets_{&budgets},
          store_{&store},
          worker_{&worker},
          policy_{&policy},
          calendar_{std::move(calendar)},
          log_{std::move(log)},
          tries_{clock, (kTriesAtOnce - 1) * kCostOfTry, Reason::PublishingTooOften} {}

    void handle(Session& session, const Upload& command);
    void handle(Session& session, const Publish& command);
    void handle(Session& session, const Unpublish& command);
    void handle(Session& session, const ListPublished& command);

private:
    static constexpr int kTriesAtOnce = 100;
    static constexpr std::chrono::seconds kCostOfTry{6};

    struct Proof;

    /// Throws `Refusal` for a game that cannot be won.
    [[nodiscard]] static Proof prove(const game::SharedDraft& draft, const std::set<std::string>& levelsWon,
                                     const std::stop_token& stop);
    void finish(Session& session, storage::Publication about, storage::IfPublished ifPublished,
                const Proof& proof);

    GameLibrary* games_;
    Budgets* budgets_;
    storage::Store* store_;
    Worker* worker_;
    const ServerPolicy* policy_;
    Calendar calendar_;
    ActivityLog log_;
    /// By address.
    Throttle tries_;
};

}  // namespace warren::app
