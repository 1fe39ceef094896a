#pragma once

#include "server/app/policy.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// Has the store delete what is no longer to be kept.
class Housekeeper {
public:
    Housekeeper(storage::Store& store, const ServerPolicy& policy, Alarms& alarms, Calendar calendar);

private:
    void expire();

    storage::Store* store_;
    const ServerPolicy* policy_;
    Alarms* alarms_;
    Calendar calendar_;
    Alarm next_{*alarms_, [this] { expire(); }};
    Task task_;
};

}  // namespace warren::app
