#pragma once

#include <optional>

#include "server/app/directory.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// Who is let in, and how long they may do nothing.
class Entrance {
public:
    Entrance(const ServerPolicy& policy, Directory& directory, Alarms& alarms)
        : policy_{&policy}, directory_{&directory}, alarms_{&alarms} {}

    /// Admits them at once, unless there is a password.
    void arrive(Session& session);
    /// Throws `Refusal`.
    void offerPassword(Session& session, std::string_view password);
    void depart(Session& session);

    /// When they will have done nothing for too long; nothing while that cannot happen.
    [[nodiscard]] std::optional<Time> idleDeadline(const Session& session) const;
    [[nodiscard]] std::uint64_t wrongPasswords() const { return wrongPasswords_; }

private:
    const ServerPolicy* policy_;
    Directory* directory_;
    Alarms* alarms_;
    /// By address, so that connecting again does not help.
    Throttle guesses_{std::chrono::seconds{27}, Reason::TooManyPasswords};
    std::uint64_t wrongPasswords_ = 0;
};

}  // namespace warren::app
