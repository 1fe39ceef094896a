#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace warren::players {

/// A person. No id is given out twice by one server process.
enum class PlayerId : std::uint64_t { None };  // NOLINT(performance-enum-size): ids are counted up.

constexpr int kLongestName = 16;

/// The names in use, by people and by computer players. Names that differ only in letter case are the same.
class Names {
public:
    [[nodiscard]] bool isEmpty() const { return holders_.empty(); }
    [[nodiscard]] bool isFree(std::string_view name) const;
    /// `None` for a free name, and for a computer player's.
    [[nodiscard]] PlayerId holderOf(std::string_view name) const;

    /// Takes a free name such as "guest7", for the stem "guest".
    [[nodiscard]] std::string takeNumbered(std::string_view stem, PlayerId holder = PlayerId::None);
    /// For a computer player that is loaded: takes this numbered name, or another with its stem.
    [[nodiscard]] std::string takeAgain(const std::string& name);
    /// Gives up `current` for `wanted`. Throws `Refusal`.
    void exchange(std::string_view current, std::string_view wanted);
    void release(std::string_view name);

private:
    std::unordered_map<std::string, PlayerId> holders_;
    std::map<std::string, unsigned long long> lastNumbers_;
};

/// A person who is here.
struct Player {
    PlayerId id = PlayerId::None;
    std::string name;
    /// False while the name is one that the server gave them.
    bool choseName = false;
    /// Whom they do not hear. The name is kept too, so that a new connection under it is still muted.
    std::vector<std::pair<PlayerId, std::string>>
        muted{};  // NOLINT(readability-redundant-member-init): may be left out.

    [[nodiscard]] bool hears(PlayerId speaker, std::string_view speakersName) const;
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
