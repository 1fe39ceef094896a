#include "server/players/progress.hpp"

#include <algorithm>

namespace warren::players {

Mark GameProgress::mark() const {
    if (!best) {
        return Mark::Tried;
    }
    return !best->hadHelp && best->moves == par ? Mark::AtPar : Mark::Won;
}

void GameProgress::merge(const GameProgress& other) {
    furthestLevel = std::max(furthestLevel, other.furthestLevel);
    if (other.best && (!best || other.best < best)) {
        best = other.best;
    }
    if (other.par) {
        par = other.par;
    }
}

void Progress::merge(const Progress& later) {
    for (const auto& [version, game] : later.games) {
        games[version].merge(game);
    }
    days.insert(later.days.begin(), later.days.end());
    if (later.ladder) {
        ladder = later.ladder;
    }
    if (!later.lastRun.empty()) {
        lastRun = later.lastRun;
    }
    if (!later.lastGame.empty()) {
        lastGame = later.lastGame;
    }
}

const GameProgress* Progress::find(const std::string& version) const {
    const auto found = games.find(version);
    return found == games.end() ? nullptr : &found->second;
}

int Progress::streakOn(Day today) const {
    int streak = 0;
    for (Day day = days.contains(today) ? today : today - std::chrono::days{1}; days.contains(day);
         day -= std::chrono::days{1}) {
        ++streak;
    }
    return streak;
}

int Progress::longestStreak() const {
    int longest = 0;
    int streak = 0;
    for (const Day day : days) {
        streak = days.contains(day - std::chrono::days{1}) ? streak + 1 : 1;
        longest = std::max(longest, streak);
    }
    return longest;
}

}  // namespace warren::players
