#include "server/app/entrance.hpp"

#include "server/runtime/secrets.hpp"

namespace warren::app {

void Entrance::arrive(Session& session) {
    if (policy_->passwordHash.empty()) {
        directory_->add(session);
    }
}

void Entrance::offerPassword(Session& session, std::string_view password) {
    constexpr std::chrono::seconds kCostOfWrongPassword{3};
    guesses_.check(session.origin().address, alarms_->now());
    if (!policy_->passwordHash.empty() && hashOf(password) != policy_->passwordHash) {
        guesses_.charge(session.origin().address, alarms_->now(), kCostOfWrongPassword);
        ++wrongPasswords_;
        throw Refusal{Reason::WrongPassword};
    }
    directory_->add(session);
}

void Entrance::depart(Session& session) {
    if (session.isAdmitted()) {
        directory_->remove(session);
    }
}

std::optional<Time> Entrance::idleDeadline(const Session& session) const {
    constexpr std::chrono::seconds kTimeForPassword{60};
    if (!session.isAdmitted()) {
        return session.lastActive() + kTimeForPassword;
    }
    const bool canIdle = session.isInLobby() && policy_->longestIdle != Duration{};
    return canIdle ? std::optional{session.lastActive() + policy_->longestIdle} : std::nullopt;
}

}  // namespace warren::app
