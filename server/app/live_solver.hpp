#pragma once

#include "server/game/edit/draft.hpp"
#include "server/runtime/work_budget.hpp"

namespace warren::app {

/// Keeps one level of a draft solved while it changes. It has at most one job, however fast the changes come.
class LiveSolver {
public:
    /// The jobs' time is charged to `payer`. `onAnswer` is called on the game thread.
    LiveSolver(Worker& worker, Alarms& alarms, WorkBudget& budget, std::string payer,
               std::function<void()> onAnswer)
        : worker_{&worker},
          alarms_{&alarms},
          budget_{&budget},
          payer_{std::move(payer)},
          onAnswer_{std::move(onAnswer)} {}
    LiveSolver(const LiveSolver&) = delete;
    LiveSolver(LiveSolver&&) = delete;
    LiveSolver& operator=(const LiveSolver&) = delete;
    LiveSolver& operator=(LiveSolver&&) = delete;
    ~LiveSolver() { search_.request_stop(); }

    /// Drops what is known, unless it holds for that level too.
    void solve(game::SharedDraft draft, std::size_t level);

    /// Null until there is an answer, and for a level with no item.
    [[nodiscard]] const game::Analysis* analysis() const { return analysis_.get(); }
    /// An answer, or a better one, is still to come.
    [[nodiscard]] bool isThinking() const { return isThinking_; }

private:
    using Answer = std::shared_ptr<const game::Analysis>;

    void search();
    void finish(Answer answer);

    Worker* worker_;
    Alarms* alarms_;
    WorkBudget* budget_;
    std::string payer_;
    std::function<void()> onAnswer_;
    game::SharedDraft draft_;
    std::size_t level_ = 0;
    Answer analysis_;
    bool isThinking_ = false;
    /// Cuts the running search short. Its job still reports back.
    std::stop_source search_;
    Task job_;
    Alarm rest_{*alarms_, [this] { search(); }};
};

}  // namespace warren::app
