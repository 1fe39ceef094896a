#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/players/name_index.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::players {

struct Ban {
    /// A person's name, or an address as limits count it.
    std::string name;
    bool isAddress = false;
    Date since{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// Nothing if it never ends.
    std::optional<Date> until = std::nullopt;
};

/// What whoever meets it is told.
[[nodiscard]] Refusal refusalFor(const Ban& ban);

/// The names and addresses that the operator keeps out.
class Bans {
public:
    Bans(const std::vector<Ban>& saved, Calendar calendar);

    // These throw `Refusal` while there is such a ban.
    void checkName(std::string_view name) const { check(find(name, false)); }
    void checkAddress(std::string_view address) const { check(find(address, true)); }

    /// In force or not. Null if there is none.
    [[nodiscard]] const Ban* find(std::string_view name, bool isAddress) const;
    /// Those in force.
    [[nodiscard]] std::vector<Ban> current() const;
    [[nodiscard]] bool isInForce(const Ban& ban) const { return !ban.until || *ban.until > calendar_(); }

    /// There must be none like it.
    void add(const Ban& ban);
    void remove(const Ban& ban);

private:
    void check(const Ban* ban) const;

    Calendar calendar_;
    /// By whether it is an address's, and the name.
    std::map<std::pair<bool, std::string>, Ban> bans_;
    NameIndex<const Ban> ofNames_;
};

}  // namespace warren::players
