#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/session/saving/game_shelf.hpp"
#include "server/session/saving/records.hpp"
#include "server/session/saving/store.hpp"

namespace warren::session {

using Calendar = std::function<Date()>;

struct Saving {
    /// Null to save nothing.
    Store* store = nullptr;
    Calendar calendar = std::chrono::system_clock::now;
    /// How long an unfinished game is kept after it was last played.
    std::chrono::seconds keepFor = std::chrono::days{30};
};

/// "2026-12-25", in UTC.
[[nodiscard]] std::string dayOf(Date date);

/// The store, in the terms of games, runs and scores. Reads throw `Refusal`.
class Archive {
public:
    explicit Archive(const Saving& saving) : saving_{saving}, games_{*saving.store} {}

    [[nodiscard]] Store& store() const { return *saving_.store; }
    [[nodiscard]] GameShelf& games() { return games_; }
    [[nodiscard]] Date today() const { return saving_.calendar(); }
    [[nodiscard]] Date expiryLine() const { return today() - saving_.keepFor; }

    /// Finished or not, and whoever may see it.
    [[nodiscard]] RunRecord run(const std::string& id);
    /// One that anyone may watch. Takes any letter case.
    [[nodiscard]] RunRecord shownRun(std::string_view id);
    [[nodiscard]] bool isShown(const std::optional<Date>& shownFrom) const {
        return shownFrom && *shownFrom <= today();
    }

    /// That day's puzzle, if anyone asked for it.
    [[nodiscard]] std::optional<game::NamedGame> daily(const std::string& day);

private:
    Saving saving_;
    GameShelf games_;
};

}  // namespace warren::session
