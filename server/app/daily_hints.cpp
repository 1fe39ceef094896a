#include "server/app/daily_hints.hpp"

#include "server/app/game_library.hpp"

namespace warren::app {
namespace {

std::string hintKeyOfAddress(const players::Person& person) {
    return "address " + person.address;
}

std::string hintKeyOf(const players::Person& person) {
    return person.account != 0 ? "account " + std::to_string(person.account) : hintKeyOfAddress(person);
}

}  // namespace

DailyHints::DailyHints(const std::vector<storage::HintRecord>& saved, storage::PeopleRepository& people,
                       players::Accounts& accounts, Calendar calendar)
    : people_{&people}, accounts_{&accounts}, calendar_{std::move(calendar)}, day_{dayOf(calendar_())} {
    for (const storage::HintRecord& hint : saved) {
        if (hint.day == day_) {
            firstHints_.emplace(hint.who, hint.date);
        }
    }
}

void DailyHints::noteHelp(Session& session, const game::NamedGame& game) {
    const std::string today = dayOf(calendar_());
    if (dayOfPuzzle(game) != today) {
        return;
    }
    if (std::exchange(day_, today) != today) {
        firstHints_.clear();
    }
    players::Player& player = session.player();
    if (wouldBeFirstHelp(session, game)) {
        session.observer().told(PuzzleUnranked{player.account == 0 && !player.address.empty()});
    }
    player.hinted = calendar_();
    add(session);
}

void DailyHints::noteLogin(Session& session) {
    if (session.player().hadHelpOn(day_)) {
        add(session);
    }
}

std::string DailyHints::hintedDayOf(const players::Person& person) const {
    return firstHints_.contains(hintKeyOf(person)) ? day_ : "";
}

rooms::Unranked DailyHints::verdictOn(const players::Person& winner, const std::string& day) const {
    using enum rooms::Unranked;
    if (!day.empty() && day != dayOf(calendar_())) {
        return DayOver;
    }
    if (day != day_) {
        return No;
    }
    const players::Account* account = accounts_->find(winner.account);
    const auto there = firstHints_.find(hintKeyOfAddress(winner));
    const bool wasGuestThere =
        account != nullptr && there != firstHints_.end() && account->claimed > there->second;
    return wasGuestThere || firstHints_.contains(hintKeyOf(winner)) ? AfterHint : No;
}

void DailyHints::add(Session& session) {
    const storage::HintRecord hint{day_, hintKeyOf(session.player()), calendar_()};
    if (firstHints_.emplace(hint.who, hint.date).second) {
        session.addTicket(people_->add(hint));
    }
}

}  // namespace warren::app
