#include "server/session/match/match.hpp"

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

bool canBePlayedAs(const game::Game& game, Mode mode) {
    return mode == Mode::Solo || mode == Mode::Race || game.share(sharingOf(mode)) != nullptr;
}

Style styleOf(Seat seat) {
    constexpr std::array kColours{Style::Magenta, Style::Cyan, Style::White, Style::Blue,
                                  Style::Yellow,  Style::Red,  Style::Green, Style::Plain};
    return kColours.at(seat) | Style::Bold;
}

}  // namespace warren::session
