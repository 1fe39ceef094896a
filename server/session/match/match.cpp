#include "server/session/match/match.hpp"

#include <algorithm>

#include "server/session/match/race_match.hpp"
#include "server/session/match/shared_match.hpp"
#include "server/session/match/solo_match.hpp"

namespace warren::session {
namespace {

game::Sharing sharingOf(Mode mode) {
    return mode == Mode::Coop ? game::Sharing::Together : game::Sharing::Against;
}

}  // namespace

std::unique_ptr<Match> startMatch(const game::Game& game, Mode mode, const std::vector<Seat>& players) {
    switch (mode) {
        case Mode::Solo: return std::make_unique<SoloMatch>(game);
        case Mode::Race: return std::make_unique<RaceMatch>(game, players);
        default: return std::make_unique<SharedMatch>(game.share(sharingOf(mode)), sharingOf(mode), players);
    }
}

Seat viewpointIn(const Match& match, Seat wanted) {
    const std::vector<Seat> players = match.players();
    const auto isHere = [&](Seat seat) { return match.standing(seat).state != State::Left; };
    const auto other = std::ranges::find_if(players, isHere);
    if (std::ranges::find(players, wanted) != players.end() && isHere(wanted)) {
        return wanted;
    }
    return other == players.end() ? players.front() : *other;
}

bool canBePlayedAs(const game::Game& game, Mode mode) {
    return mode == Mode::Solo || mode == Mode::Race || game.share(sharingOf(mode)) != nullptr;
}

Style styleOf(Seat seat) {
    constexpr std::array kColours{Style::Magenta, Style::Cyan, Style::White, Style::Blue,
                                  Style::Yellow,  Style::Red,  Style::Green, Style::Plain};
    return kColours.at(seat) | Style::Bold;
}

}  // namespace warren::session
