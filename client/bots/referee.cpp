#include "client/bots/referee.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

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

    /// Returns a seat that forfeits from the start, if the game must be played again without it.
    std::optional<Seat> play() {
        time_ = record_.mode == match::Mode::Race ? match::kCountdown : match::GameTime{};
        const auto mostTicks = static_cast<std::size_t>(fixture_->board->mostTicks);
        for (std::size_t tick = 0; tick < mostTicks && hasPlayers() && !match_->isOver(); ++tick) {
            time_ += match::kPace;
            runTimers();
            for (Seat turn = 0; turn < players_.size() && !match_->isOver(); ++turn) {
                const Seat seat = (fixture_->firstToMove + tick + turn) % players_.size();
                if (match_->standing(seat).canMove() && !takeTurn(seat)) {
                    return seat;
                }
            }
        }
        if (!match_->isOver()) {
            for (const Seat seat : record_.firstPlayers) {
                results_[seat].wasStopped = match_->outcomeFor(seat) == game::Outcome::Playing;
            }
            apply({time_, Event::Kind::Abandon});
        }
        return std::nullopt;
    }

    /// Ends that seat's program.
    SeatResult resultOf(Seat seat) {
        if (players_[seat].bot) {
            results_[seat].errors = players_[seat].bot->finish();
        }
        return results_[seat];
    }

    GameResult conclude() {
        for (const Seat seat : record_.firstPlayers) {
            if (players_[seat].bot && !results_[seat].forfeit) {
                players_[seat].bot->tellEnding(view(), seat);
            }
        }
        for (const match::FinalScore& score : finalScoresOf(record_, *match_, time_)) {
            results_[score.seat].score = score;
            results_[score.seat].moves = score.finish ? score.finish->moves : players_[score.seat].keys;
        }
        GameResult result{record_, {}};
        for (const Seat seat : record_.firstPlayers) {
            result.seats.push_back(resultOf(seat));
        }
        return result;
    }

private:
    struct Player {
        /// Null for a computer player, and for whoever forfeited before the start.
        std::unique_ptr<BotProcess> bot;
        game::Skill skill = game::Skill::Easy;
        game::Route plan;
        /// A computer player that has found nothing to do searches again then.
        match::GameTime nextSearch{};
        long long keys = 0;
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

    // False if the game must be played again.
    bool takeTurn(Seat seat) {
        Player& player = players_[seat];
        if (results_[seat].forfeit) {
            act(seat, game::Action::Quit);
        } else if (!player.bot) {
            playComputer(seat);
        } else if (auto answer = player.bot->askForMove(view(), seat);
                   const auto* forfeit = std::get_if<Forfeit>(&answer)) {
            results_[seat].forfeit = *forfeit;
            act(seat, game::Action::Quit);
            return !forfeit->isUntimed;
        } else {
            act(seat, std::get<game::Action>(answer));
        }
        return true;
    }

    void playComputer(Seat seat) {
        constexpr long long kStepsToPlan = 20'000'000;
        constexpr match::GameTime kRestWhenStuck{700};
        Player& player = players_[seat];
        if (player.plan.empty() && isVersus() && time_ >= player.nextSearch) {
            game::SearchBudget budget = game::SearchBudget::ofSteps(kStepsToPlan);
            player.plan = match_->planner(seat, player.skill)(budget);
            player.nextSearch = player.plan.empty() ? time_ + kRestWhenStuck : time_;
        }
        if (!player.plan.empty() || !isVersus()) {
            act(seat, player.plan.empty() ? game::Action::Quit : takeFirst(player.plan));
        }
    }

    // As on a server, quitting a game with others gives up the seat.
    void act(Seat seat, game::Action action) {
        const bool leaves = action == game::Action::Quit && record_.mode != match::Mode::Solo;
        players_[seat].keys += isMovement(action) ? 1 : 0;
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
        Referee referee{fixture, entrants, timeLimit, barred};
        const std::optional<Seat> flooder = referee.play();
        if (!flooder) {
            return referee.conclude();
        }
        // So that the same seed gives the same game, however soon the flood was noticed.
        barred[*flooder] = referee.resultOf(*flooder);
    }
}

}  // namespace warren::client
