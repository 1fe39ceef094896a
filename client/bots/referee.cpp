#include "client/bots/referee.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "server/match/run.hpp"
#include "server/match/start_match.hpp"

namespace warren::client {
namespace {

using match::Event;
using match::Seat;

/// One try at a game.
class Referee {
public:
    /// Those in `results` who have a forfeit leave at once.
    Referee(const Fixture& fixture, const std::vector<Entrant>& entrants, TimeLimit timeLimit,
            std::vector<SeatResult> results)
        : fixture_{&fixture},
          record_{fixture.board->game, fixture.mode, std::vector<Seat>(fixture.table.size()), {}, {}},
          players_(fixture.table.size()),
          results_{std::move(results)} {
        std::iota(record_.firstPlayers.begin(), record_.firstPlayers.end(), 0);
        for (const Seat seat : record_.firstPlayers) {
            const Entrant& entrant = entrants.at(fixture.table[seat]);
            record_.names.push_back(entrant.name);
            if (const auto* skill = std::get_if<game::Skill>(&entrant.player)) {
                players_[seat].skill = *skill;
                players_[seat].plan = isVersus() ? game::Route{} : fixture.board->route;
            } else if (!results_[seat].forfeit) {
                players_[seat].bot = std::make_unique<BotProcess>(std::get<std::string>(entrant.player),
                                                                  fixture.seed + seat, timeLimit);
            }
        }
        match_ = match::startMatch(*record_.game.game, record_.mode, record_.firstPlayers);
    }

    GameResult play() {
        time_ = record_.mode == match::Mode::Race ? match::kCountdown : match::GameTime{};
        const auto mostTicks = static_cast<std::size_t>(fixture_->board->mostTicks);
        for (std::size_t tick = 0; tick < mostTicks && hasPlayers() && !match_->isOver(); ++tick) {
            time_ += match::kPace;
            runTimers();
            for (Seat turn = 0; turn < players_.size() && !match_->isOver(); ++turn) {
                const Seat seat = (fixture_->firstToMove + tick + turn) % players_.size();
                if (match_->standing(seat).canMove()) {
                    takeTurn(seat);
                }
            }
        }
        if (!match_->isOver()) {
            for (const Seat seat : record_.firstPlayers) {
                results_[seat].wasStopped = match_->outcomeFor(seat) == game::Outcome::Playing;
            }
            apply({time_, Event::Kind::Abandon});
        }
        return conclude();
    }

private:
    struct Player {
        /// Null for a computer player, and for whoever forfeited before the start.
        std::unique_ptr<BotProcess> bot;
        game::Skill skill = game::Skill::Easy;
        game::Route plan;
        /// A computer player that has found nothing to do searches again then.
        match::GameTime nextSearch{};
    };

    [[nodiscard]] bool isVersus() const { return record_.mode == match::Mode::Versus; }
    [[nodiscard]] ui::MatchView view() const { return {match_.get(), &record_}; }

    [[nodiscard]] bool hasPlayers() const {
        return std::ranges::any_of(record_.firstPlayers, [this](Seat seat) {
            return match_->standing(seat).state != match::State::Left;
        });
    }

    void runTimers() {
        for (auto due = match_->nextTick(); due && *due <= time_ && !match_->isOver();
             due = match_->nextTick()) {
            apply({*due, Event::Kind::Tick});
        }
    }

    GameResult conclude() {
        const auto isRunning = [this](Seat seat) { return players_[seat].bot && !results_[seat].forfeit; };
        for (const Seat seat : record_.firstPlayers) {
            if (isRunning(seat)) {
                players_[seat].bot->tellEnding(view(), seat);
            }
        }
        for (const match::FinalScore& score : finalScoresOf(record_, *match_, time_)) {
            const Player& player = players_[score.seat];
            SeatResult& result = results_[score.seat];
            result.score = score;
            result.moves = score.finish ? score.finish->moves : result.keys;
            result.forfeit = isRunning(score.seat) ? player.bot->finish() : result.forfeit;
            result.errors = player.bot ? player.bot->errors() : result.errors;
        }
        return {record_, results_};
    }

    void takeTurn(Seat seat) {
        const Player& player = players_[seat];
        if (results_[seat].forfeit) {
            act(seat, game::Action::Quit);
        } else if (!player.bot) {
            playComputer(seat);
        } else if (const auto answer = player.bot->askForMove(view(), seat);
                   const auto* forfeit = std::get_if<Forfeit>(&answer)) {
            results_[seat].forfeit = *forfeit;
            act(seat, game::Action::Quit);
        } else {
            act(seat, std::get<game::Action>(answer));
        }
    }

    void playComputer(Seat seat) {
        constexpr long long kStepsToPlan = 20'000'000;
        Player& player = players_[seat];
        if (player.plan.empty() && isVersus() && time_ >= player.nextSearch) {
            game::SearchBudget budget = game::SearchBudget::ofSteps(kStepsToPlan);
            player.plan = match_->planner(seat, player.skill)(budget);
            player.nextSearch = player.plan.empty() ? time_ + match::kRestWhenStuck : time_;
        }
        if (!player.plan.empty() || !isVersus()) {
            act(seat, player.plan.empty() ? game::Action::Quit : takeFirst(player.plan));
        }
    }

    // As on a server, quitting a game with others gives up the seat.
    void act(Seat seat, game::Action action) {
        const bool leaves = action == game::Action::Quit && record_.mode != match::Mode::Solo;
        results_[seat].keys += isMovement(action) ? 1 : 0;
        apply({time_, leaves ? Event::Kind::Leave : Event::Kind::Act, static_cast<std::uint8_t>(seat),
               leaves ? game::Action::Unknown : action});
    }

    void apply(const Event& event) {
        const match::Effect effect = match_->apply(event);
        record_.events.push_back(event);
        for (Seat seat = 0; seat < players_.size() && isVersus(); ++seat) {
            if (effect.upsetsAllPlans || (effect.upsetsPlan && seat == event.seat)) {
                players_[seat].plan.clear();
            }
        }
    }

    const Fixture* fixture_;
    match::RunRecord record_;
    std::unique_ptr<match::Match> match_;
    std::vector<Player> players_;
    std::vector<SeatResult> results_;
    match::GameTime time_{};
};

}  // namespace

GameResult playFixture(const Fixture& fixture, const std::vector<Entrant>& entrants, TimeLimit timeLimit) {
    std::vector<SeatResult> barred(fixture.table.size());
    while (true) {
        GameResult result = Referee{fixture, entrants, timeLimit, barred}.play();
        bool standsAsPlayed = true;
        for (Seat seat = 0; seat < barred.size(); ++seat) {
            if (const SeatResult& own = result.seats[seat];
                own.forfeit && own.forfeit->countsFromStart && !barred[seat].forfeit) {
                barred[seat].forfeit = own.forfeit;
                barred[seat].errors = own.errors;
                standsAsPlayed = false;
            }
        }
        if (standsAsPlayed) {
            return result;
        }
    }
}

}  // namespace warren::client
