#include "server/match/final_scores.hpp"

#include <algorithm>

#include "server/match/solo_match.hpp"

namespace warren::match {

std::vector<FinalScore> finalScoresOf(const RunRecord& record, Match& match, GameTime endedAt) {
    using enum FinalScore::Outcome;
    const Results results = match.results();
    if (const SoloMatch* solo = match.asSolo()) {
        const FinalScore::Outcome unlessWon = results.ending == Ending::Quit ? Left : Lost;
        return {{0, record.names.front(), solo->isWon() ? Won : unlessWon, 0, solo->standing(0).score,
                 Placing::Finish{endedAt, solo->play().state().moves}}};
    }
    std::vector<FinalScore> scores;
    for (const Placing& placing : results.placings) {
        const bool hasWon =
            results.ending == Ending::TeamWon || std::ranges::count(results.seats, placing.seat) > 0;
        const FinalScore::Outcome ifStayed = hasWon ? Won : Lost;
        scores.push_back({placing.seat, record.names.at(placing.seat), placing.hasLeft ? Left : ifStayed,
                          record.mode == Mode::Coop ? 0 : placing.place, match.standing(placing.seat).score,
                          placing.finish});
    }
    return scores;
}

}  // namespace warren::match
