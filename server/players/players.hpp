#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/players/names.hpp"

namespace warren::players {

/// A person who is here.
struct Player {
    PlayerId id = PlayerId::None;
    std::string name;
    /// False while the name is one that the server gave them.
    bool choseName = false;
    /// Whom they do not hear. The name is kept too, so that a new connection under it is still muted.
    std::vector<std::pair<PlayerId, std::string>> muted{};

    [[nodiscard]] bool hears(const Player& speaker) const;
    /// Throws `Refusal`.
    void mute(const Player& other);
    void unmute(const Player& other);
};

/// Everyone who has been admitted and is still here.
class Players {
public:
    explicit Players(Names& names) : names_{&names} {}

    /// A new guest. The reference stays valid until `remove`.
    [[nodiscard]] Player& addGuest();
    void remove(const Player& player);

    /// In the order they came.
    [[nodiscard]] const std::map<PlayerId, Player>& all() const { return players_; }
    /// Takes any letter case. Null if no person has that name.
    [[nodiscard]] Player* named(std::string_view name);

    /// Throws `Refusal`.
    void rename(Player& player, std::string_view name);
    /// The same, but does nothing if the name is taken.
    void renameIfFree(Player& player, std::string_view name);
    /// Frees their name, and gives them a guest's.
    void makeGuest(Player& player);

private:
    Names* names_;
    std::map<PlayerId, Player> players_;
    std::uint64_t lastId_ = 0;
};

}  // namespace warren::players
