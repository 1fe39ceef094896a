#include "server/players/bans.hpp"

namespace warren::players {

Refusal refusalFor(const Ban& ban) {
    return Refusal{ban.isAddress ? Reason::AddressBanned : Reason::NameBanned,
                   {ban.name, ban.until ? minuteOf(*ban.until) : ""}};
}

Bans::Bans(const std::vector<Ban>& saved, Calendar calendar) : calendar_{std::move(calendar)} {
    for (const Ban& ban : saved) {
        add(ban);
    }
}

const Ban* Bans::find(std::string_view name, bool isAddress) const {
    if (const auto found = bans_.find({isAddress, std::string{name}}); found != bans_.end()) {
        return &found->second;
    }
    return isAddress || bans_.empty() ? nullptr : ofNames_.find(name);
}

std::vector<Ban> Bans::current() const {
    std::vector<Ban> all;
    for (const auto& [key, ban] : bans_) {
        if (isInForce(ban)) {
            all.push_back(ban);
        }
    }
    return all;
}

void Bans::add(const Ban& ban) {
    const Ban& kept = bans_[{ban.isAddress, ban.name}] = ban;
    if (!ban.isAddress) {
        ofNames_.add(kept);
    }
}

void Bans::remove(const Ban& ban) {
    if (!ban.isAddress) {
        ofNames_.remove(ban);
    }
    bans_.erase({ban.isAddress, ban.name});
}

void Bans::check(const Ban* ban) const {
    if (ban != nullptr && isInForce(*ban)) {
        throw refusalFor(*ban);
    }
}

}  // namespace warren::players
