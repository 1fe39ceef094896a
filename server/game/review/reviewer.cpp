#include "server/game/review/reviewer.hpp"

#include <algorithm>
#include <utility>

namespace warren::game {
namespace {

// More than a screen draws.
constexpr long long kKeysKeptOfRoute = 200;

Direction firstStepOf(Route route, Playthrough play) {
    for (const long long before = play.state().moves;;) {
        const Action action = takeFirst(route);
        const std::optional<Direction> facing = play.state().player.facing;
        play.act(action);
        if (play.state().moves > before) {
            return facing.value_or(directionOf(action));
        }
    }
}

}  // namespace

Reviewer::Reviewer(std::shared_ptr<const Game> game, std::vector<Action> keys)
    : game_{std::move(game)}, solver_{requireSolver(*game_)}, keys_{std::move(keys)}, ahead_{*game_} {
    Playthrough play{*game_};
    for (std::size_t count = 1; count <= keys_.size(); ++count) {
        play.act(keys_[count - 1]);
        const long long moves = play.state().moves;
        keysUpTo_.resize(static_cast<std::size_t>(moves) + 1, count);
        levels_.back().last = moves;
        levels_.resize(play.level() + 1, {moves, moves});
    }
    outcome_ = play.outcome();
}

bool Reviewer::isDone() const {
    return (gaps_.empty() && levelsBegun_ == levels_.size()) || solved_ >= kMostPositions ||
           timeLeft_ <= Duration{};
}

void Reviewer::step(SearchBudget& budget) {
    if (gaps_.empty()) {
        beginLevel(budget);
    } else {
        Gap gap = std::move(gaps_.back());
        gaps_.pop_back();
        halve(std::move(gap), budget);
    }
}

void Reviewer::workForAWhile(const std::stop_token& stop) {
    using Clock = SearchBudget::Clock;
    constexpr std::chrono::milliseconds kSlice{200};
    // So that a few positions which cannot be proven leave time for those that can.
    constexpr int kPartsOfTime = 10;
    constexpr std::chrono::milliseconds kLeastForStep{100};
    for (const Clock::time_point end = Clock::now() + kSlice; !isDone() && !stop.stop_requested();) {
        const Clock::time_point start = Clock::now();
        SearchBudget budget{std::max<Duration>(timeLeft_ / kPartsOfTime, kLeastForStep), stop};
        step(budget);
        timeLeft_ -= Clock::now() - start;
        if (Clock::now() >= end) {
            return;
        }
    }
}

int Reviewer::percentDone() const {
    const long long byMoves = 100 * movesDone_ / std::max(levels_.back().last, 1LL);
    return static_cast<int>(std::clamp<long long>(100 - (100 * timeLeft_ / kMostTime), byMoves, 100));
}

void Reviewer::beginLevel(SearchBudget& budget) {
    Level& level = levels_[levelsBegun_++];
    Playthrough atStart = ahead_.clone();
    playUpTo(ahead_, level.first, level.last);
    if (levelsBegun_ < levels_.size() || outcome_ == Outcome::Won) {
        level.totals[level.last] = {level.last, level.last};
    } else if (outcome_ == Outcome::Lost) {
        level.totals[level.last] = {kNoWin, kNoWin};
    } else if (level.last > level.first) {
        SearchBudget half = budget.share(2);
        level.totals[level.last] = solve(ahead_, kNoWin, half);
    }
    level.totals[level.first] = solve(atStart, level.totals[level.last].most, budget);
    consider({level.first, level.last, std::move(atStart)});
}

void Reviewer::halve(Gap gap, SearchBudget& budget) {
    std::map<long long, Total>& totals = levels_[levelsBegun_ - 1].totals;
    const long long middle = (gap.from + gap.to) / 2;
    Playthrough play = gap.atFrom.clone();
    playUpTo(play, gap.from, middle);
    Total& total = totals[middle] = solve(play, totals[gap.to].most, budget);
    total.least = std::max(total.least, totals[gap.from].least);
    total.most = std::min(total.most, totals[gap.to].most);
    consider({gap.from, middle, std::move(gap.atFrom)});
    consider({middle, gap.to, std::move(play)});
}

void Reviewer::consider(Gap gap) {
    const std::map<long long, Total>& totals = levels_[levelsBegun_ - 1].totals;
    if (gap.to - gap.from <= 1 || totals.at(gap.from).least == totals.at(gap.to).most) {
        movesDone_ += gap.to - gap.from;
    } else {
        gaps_.push_back(std::move(gap));
    }
}

void Reviewer::playUpTo(Playthrough& play, long long from, long long to) const {
    for (std::size_t key = keysUpTo_[static_cast<std::size_t>(from)];
         key < keysUpTo_[static_cast<std::size_t>(to)]; ++key) {
        play.act(keys_[key]);
    }
}

Reviewer::Total Reviewer::solve(const Playthrough& play, long long most, SearchBudget& budget) {
    ++solved_;
    const long long made = play.state().moves;
    const Solution solution = most != kNoWin && solver_.fromWinnable != nullptr
                                  ? solver_.fromWinnable(play.world(), most - made, budget)
                                  : solver_.fromHere(play.world(), budget);
    if (!solution.wins()) {
        return {solution.verdict == Verdict::Unwinnable ? kNoWin : made + solution.lowerBound};
    }
    Route start = firstOf(solution.route, kKeysKeptOfRoute);
    const Direction direction = firstStepOf(start, play.clone());
    return {made + solution.lowerBound,
            made + solution.cost,
            {std::move(start), direction},
            made + solution.cost};
}

Review Reviewer::review() const {
    Review review{{}, outcome_, levels_.back().last, 0, game_->start()->state().player.facing.has_value()};
    for (std::size_t index = 0; index < levels_.size(); ++index) {
        addFindings(index, review);
    }
    return review;
}

void Reviewer::addFindings(std::size_t index, Review& review) const {
    const Level& level = levels_[index];
    std::vector<Position> totals{level.totals.begin(), level.totals.end()};
    if (totals.empty()) {
        totals = {{level.first, {}}, {level.last, {}}};
    }
    // What is proven of one position holds for its neighbours too.
    for (std::size_t i = 1, j = totals.size() - 1; i < totals.size(); ++i, --j) {
        totals[i].second.least = std::max(totals[i].second.least, totals[i - 1].second.least);
        totals[j - 1].second.most = std::min(totals[j - 1].second.most, totals[j].second.most);
    }

    const Total& start = totals.front().second;
    const bool hasPar = review.par && start.least == start.most && start.most != kNoWin;
    review.par = hasPar ? std::optional{*review.par + start.most - level.first} : std::nullopt;
    if (start.least == kNoWin) {
        review.findings.push_back(findingOf(Finding::Kind::HopelessLevel, index, level.first, level.first));
    }
    for (std::size_t i = 1; i < totals.size(); ++i) {
        addFindingsBetween(totals[i - 1], totals[i], index, review.findings);
    }
}

void Reviewer::addFindingsBetween(const Position& earlier, const Position& later, std::size_t level,
                                  std::vector<Finding>& findings) const {
    using enum Finding::Kind;
    const auto& [from, before] = earlier;
    const auto& [to, after] = later;
    if (before.least == after.most || from == to) {
        return;
    }
    const bool isLost = after.least == kNoWin;
    const long long cost = isLost ? 0 : std::max(after.least - before.most, 0LL);
    if (to == from + 1 && after.least > before.most) {
        const bool isBest = before.routeTotal == before.least;
        const Finding::Kind ifWinnable = isBest && after.least == after.most ? Cost : CostAtLeast;
        Finding& finding = findings.emplace_back(findingOf(isLost ? Fatal : ifWinnable, level, from, to));
        finding.cost = cost;
        finding.better = before.route;
        finding.better.isBest = isBest;
        return;
    }
    if (const long long last = isLost ? to - 1 : to; last > from) {
        if (findings.empty() || findings.back().kind != Unknown || findings.back().lastMove != from) {
            findings.push_back(findingOf(Unknown, level, from, last));
        }
        findings.back().lastMove = last;
        findings.back().cost += cost;
    }
    if (isLost) {
        findings.push_back(findingOf(NoWinAfter, level, to - 1, to));
    }
}

Finding Reviewer::findingOf(Finding::Kind kind, std::size_t level, long long from, long long to) const {
    return {kind, from + 1, to, 0, level, keysUpTo_[static_cast<std::size_t>(from)]};
}

}  // namespace warren::game
