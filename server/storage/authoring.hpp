#pragma once

// What players have made. A change here is answered once it is saved, and may be refused.

#include <optional>
#include <string>
#include <vector>

#include "common/interface.hpp"
#include "server/game/edit/draft.hpp"
#include "server/players/person.hpp"
#include "server/runtime/worker.hpp"

namespace warren::storage {

/// For each account, of drafts and of published games.
constexpr long long kMostGamesOfAuthor = 100;

// NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.
struct SavedDraft {
    std::string code;
    game::SharedDraft draft;
    /// The game that it began as a copy of, or that game's author. May be empty.
    std::string credit{};
    /// The last part of the name that it was last published under. May be empty.
    std::string publishedAs{};
};

struct DraftListing {
    std::string code;
    /// Or else the name that it was published under. May be empty.
    std::string title;
    std::string kind;
    Date saved;
};
using DraftList = std::vector<DraftListing>;

struct Publication {
    /// "by/PLAYER/NAME".
    std::string name;
    players::AccountId author = 0;
    bool isListed = true;
    std::string credit{};
    /// Only a proven one.
    std::optional<long long> par = std::nullopt;
    /// Of its first version.
    Date date{};

    // The store fills these in.
    game::Heading heading{};
    std::string kind{};
    std::string size{};
    /// From 1.
    long long version = 1;
    /// How many accounts, and guests' addresses, have played it.
    long long players = 0;
    /// Only on a page with previews, and not for a large game.
    std::shared_ptr<const game::Game> preview{};
};

/// What publishing does where the author has a game of that name.
enum class IfPublished : std::uint8_t { Refuse, Replace, ReplaceKeepingUnlisted };

struct PublishedGame {
    Publication about;
    std::shared_ptr<const game::Game> game;
};

struct PublishedPage {
    enum class Order : std::uint8_t { Newest, MostPlayed, Own };
    static constexpr long long kSize = 15;

    Order order = Order::Newest;
    /// From 1.
    long long number = 1;
    bool hasPreviews = false;
    std::vector<Publication> games{};
    bool hasMore = false;
};
// NOLINTEND(readability-redundant-member-init)

class DraftRepository : public Interface {
public:
    virtual void save(players::AccountId author, const SavedDraft& draft, Date now, Callback<bool> done) = 0;
    virtual void remove(players::AccountId author, const std::string& code, Callback<bool> done) = 0;
    virtual void find(players::AccountId author, const std::string& code, Callback<SavedDraft> done) = 0;
    /// Newest first.
    virtual void list(players::AccountId author, Callback<DraftList> done) = 0;
};

/// None of it is in memory, so a server costs no more for having many.
class PublishedRepository : public Interface {
public:
    /// One that replaces a game counts as its next version.
    virtual void publish(const PublishedGame& game, IfPublished ifPublished, Callback<Publication> done) = 0;
    /// Only that account's, unless it is 0. Answers with the name as it was spelt. The game's runs stay.
    virtual void withdraw(const std::string& name, players::AccountId author, Callback<std::string> done) = 0;
    /// Takes any ASCII letter case.
    virtual void find(const std::string& name, Callback<std::optional<PublishedGame>> done) = 0;
    /// Fills the page in. `Own` has the unlisted games of that account too.
    virtual void list(PublishedPage page, players::AccountId author, Callback<PublishedPage> done) = 0;
    /// Each `who` counts once, so that playing again and again lifts no game.
    virtual void notePlayer(const std::string& name, const std::string& who) = 0;
};

}  // namespace warren::storage
