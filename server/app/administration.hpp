#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/app/housekeeper.hpp"
#include "server/app/logins.hpp"

namespace warren::app {

/// What the operator can do. What cannot be done throws `Refusal`, or has that for its answer. A change is
/// answered once it is saved, or saving has failed: it is in force either way.
class Administration {
public:
    struct Connection {
        People::Person person;
        PlayerId id = PlayerId::None;
        std::string address;
        bool isClaimed = false;
        Date since;
        Duration duration{};
    };

    struct Banned {
        players::Ban ban;
        /// For a name: where it was last seen. May be empty.
        std::string address;
    };

    struct NewKey {
        std::string name;
        std::string key;
    };

    struct Removed {
        std::vector<std::string> names;
        bool hadAccount = false;
        std::size_t scores = 0;
        std::size_t runs = 0;
        /// Other spellings, which an earlier Warren may have given to other people.
        std::vector<std::string> keptNames{};  // NOLINT(readability-redundant-member-init): may be left out.
    };

    /// What it uses of the application.
    struct Parts {
        Directory* directory = nullptr;
        OpenRooms* rooms = nullptr;
        Logins* logins = nullptr;
        Housekeeper* housekeeper = nullptr;
        players::Players* players = nullptr;
        players::Accounts* accounts = nullptr;
        players::Bans* bans = nullptr;
        storage::Store* store = nullptr;
    };

    Administration(const Parts& parts, const Alarms& clock, Calendar calendar)
        : parts_{parts}, clock_{&clock}, calendar_{std::move(calendar)} {}

    /// The next few after that one, in the order they came; none at the end.
    [[nodiscard]] std::vector<Connection> connections(PlayerId after) const;
    /// Returns how many it is for.
    [[nodiscard]] std::size_t announce(std::string_view text) const;
    /// Returns whom it has disconnected.
    [[nodiscard]] players::Person kick(const std::string& name) const;

    /// It replaces any ban of that name or address. Without a `length`, it never ends.
    void ban(const std::string& name, bool isAddress, std::optional<Duration> length,
             const Callback<Banned>& done);
    void unban(const std::string& name, bool isAddress, const Callback<players::Ban>& done);
    [[nodiscard]] std::vector<players::Ban> bans() const { return parts_.bans->current(); }

    void replaceKeys(const std::string& name, const Callback<NewKey>& done);
    /// It goes on even if nobody waits for the answer.
    void forget(const std::string& name, const Callback<Removed>& done);

    /// Answers with the game's name as it was spelt.
    void unpublish(const std::string& game, const Callback<std::string>& done) const {
        parts_.store->published().withdraw(game, 0, done);
    }

    void results(long long after, const Callback<std::vector<storage::ResultRow>>& done) const {
        parts_.store->runs().results(after, done);
    }
    /// Why a change that has just been answered may not be saved.
    [[nodiscard]] std::optional<Refusal> savingTrouble() const;
    void prune(const Callback<bool>& done) const { parts_.housekeeper->catchUp(done); }

private:
    template <typename Value>
    void answerWhenSaved(storage::CommitGate::Ticket ticket, Value value, const Callback<Value>& done) const {
        parts_.store->gate().whenTried(
            ticket, [value = std::move(value), done](const Refusal* /*cause*/) { done(value); });
    }

    void forgetAmong(const std::string& name, std::vector<std::string> stored, const Callback<Removed>& done);
    // These two are for the names from that one on.
    void removeSavedGames(const Removed& removed, std::size_t index, const Callback<Removed>& done);
    void removeStored(const Removed& removed, std::size_t index, const Callback<Removed>& done);

    Parts parts_;
    const Alarms* clock_;
    Calendar calendar_;
    Task jobs_;
    std::stop_token jobsCancelled_ = jobs_.begin();
};

}  // namespace warren::app
