#pragma once

#include <vector>

#include "server/app/policy.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// Has the store delete what is no longer to be kept.
class Housekeeper {
public:
    Housekeeper(storage::Store& store, const ServerPolicy& policy, Alarms& alarms, Calendar calendar);

    /// Does at once what would wait for its time, and answers when nothing is left.
    void catchUp(const Callback<bool>& done);

private:
    /// Work that is done in small steps, with pauses between them.
    struct Chore {
        Chore(Alarms& alarms, std::function<void()> step) : next{alarms, std::move(step)} {}

        Alarm next;
        Task task;
        /// It has something left to do, as far as is known.
        bool isBehind = true;
        bool isInStep = false;
    };

    void expireRooms();
    void expireRuns();
    void prune();
    [[nodiscard]] Callback<std::size_t> repeating(Chore& chore);
    void finishStep(Chore& chore, const Refusal* refusal, bool hasMore);

    storage::Store* store_;
    const ServerPolicy* policy_;
    Alarms* alarms_;
    Calendar calendar_;
    std::vector<Callback<bool>> waiting_;
    Chore rooms_{*alarms_, [this] { expireRooms(); }};
    Chore runs_{*alarms_, [this] { expireRuns(); }};
    Chore pruning_{*alarms_, [this] { prune(); }};
};

}  // namespace warren::app
