#pragma once

#include <memory>

#include "server/app/commands.hpp"
#include "server/app/daily_hints.hpp"
#include "server/app/history.hpp"
#include "server/app/progress_book.hpp"

namespace warren::app {

/// Has the solver go through a solo run. That is done in short jobs, so that others' hints come between them,
/// the address's share is looked at before each, and the visitor sees it advance.
class Reviews {
public:
    Reviews(Directory& directory, History& history, ProgressBook& progress, DailyHints& daily,
            Budgets& budgets, Worker& worker)
        : directory_{&directory},
          history_{&history},
          progress_{&progress},
          daily_{&daily},
          budgets_{&budgets},
          worker_{&worker} {}

    void handle(Session& session, const ReviewRun& command);

private:
    struct Work;

    void goOn(Session& session, const std::shared_ptr<Work>& work);
    void finish(Session& session, Work& work);

    Directory* directory_;
    History* history_;
    ProgressBook* progress_;
    DailyHints* daily_;
    Budgets* budgets_;
    Worker* worker_;
};

}  // namespace warren::app
