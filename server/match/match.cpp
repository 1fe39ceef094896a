#include "server/match/match.hpp"

#include <algorithm>

namespace warren::match {

game::Outcome Match::outcomeFor(Seat seat) const {
    using enum game::Outcome;
    const State state = standing(seat).state;
    if (state == State::Left) {
        return Quit;
    }
    if (!isOver() && state != State::Finished) {
        return state == State::Out ? Lost : Playing;
    }
    const Results ended = results();
    switch (ended.ending) {
        case Ending::TeamWon: return Won;
        case Ending::Quit: return Quit;
        case Ending::Won:
        case Ending::RaceWon: return std::ranges::count(ended.seats, seat) > 0 ? Won : Lost;
        default: return Lost;
    }
}

Seat Match::viewpoint(Seat wanted) const {
    const std::vector<Seat> all = players();
    const auto isHere = [this](Seat seat) { return standing(seat).state != State::Left; };
    if (std::ranges::find(all, wanted) != all.end() && isHere(wanted)) {
        return wanted;
    }
    const auto other = std::ranges::find_if(all, isHere);
    return other == all.end() ? all.front() : *other;
}

}  // namespace warren::match
