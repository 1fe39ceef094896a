#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/app/puzzle_names.hpp"
#include "server/app/session.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// Who has had help with today's puzzle, and so is not ranked in it any more. A guest is known by their
/// address. Classmates there who had claimed their names before are left out of it.
class DailyHints {
public:
    DailyHints(const std::vector<storage::HintRecord>& saved, storage::PeopleRepository& people,
               players::Accounts& accounts, Calendar calendar);

    /// Does nothing unless that is today's puzzle.
    void noteHelp(Session& session, const game::NamedGame& game);
    [[nodiscard]] bool wouldBeFirstHelp(const Session& session, const game::NamedGame& game) const {
        const std::string today = dayOf(calendar_());
        return dayOfPuzzle(game) == today && !session.player().hadHelpOn(today);
    }
    /// They have logged in or out, which must not shake off a hint.
    void noteLogin(Session& session);

    /// The latest puzzle's day, if they have had help with it; or else empty.
    [[nodiscard]] std::string hintedDayOf(const players::Person& person) const;
    /// For a solo win of that day's puzzle; `day` is empty for any other game.
    [[nodiscard]] rooms::Unranked verdictOn(const players::Person& winner, const std::string& day) const;

private:
    void add(Session& session);

    storage::PeopleRepository* people_;
    players::Accounts* accounts_;
    Calendar calendar_;
    /// The rest is about this day.
    std::string day_;
    /// By `HintRecord::who`.
    std::map<std::string, Date> firstHints_;
};

}  // namespace warren::app
