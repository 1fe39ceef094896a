#include "server/app/hints.hpp"

namespace warren::app {
namespace {

constexpr std::chrono::seconds kTimeForHint{1};
// One address can keep the worker busy for one part in this many of the time.
constexpr int kWorkerShare = 5;

struct Search {
    game::Solution solution;
    Duration took{};
};

Hint advisedHint(const match::SoloMatch& solo) {
    const match::SoloMatch::Advice& advice = *solo.advice();
    return {advice.isOptimal ? Hint::Kind::BestRoute : Hint::Kind::GoodRoute,
            advice.movesAtEnd - solo.play().state().moves, advice.route.front().action};
}

}  // namespace

const std::vector<game::Solution>* Pars::of(const GamePointer& game) {
    static constexpr std::chrono::seconds kTimeForPar{2};
    if (const auto found = known_.find(game); found != known_.end()) {
        return &found->second;
    }
    if (!task_.isRunning()) {
        const auto solve = [game](const std::stop_token& stop) {
            game::SearchBudget budget{kTimeForPar, stop};
            return solveGame(*game, budget);
        };
        task_.start(*worker_, Worker::Lane::Advice, solve,
                    [this, game](std::vector<game::Solution> levels) { remember(game, std::move(levels)); });
    }
    return nullptr;
}

void Pars::whenKnown(const GamePointer& game, Callback<bool> done) {
    if (of(game) != nullptr) {
        done(true);
    } else {
        waiting_.emplace_back(game, std::move(done));
    }
}

void Pars::remember(const GamePointer& game, std::vector<game::Solution> levels) {
    levels.resize(game->description().levels);
    for (game::Solution& level : levels) {
        level = {level.verdict, {}, level.cost, level.lowerBound, {}};
    }
    std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
    known_[game] = std::move(levels);
    for (auto& [wanted, done] : std::exchange(waiting_, {})) {
        if (!done.cancelled.stop_requested()) {
            whenKnown(wanted, std::move(done));
        }
    }
    onKnown_();
}

void Hints::handle(Session& session, const AskHint& /*command*/) {
    Room& room = *session.room();
    requireSolver(room.game());
    if (session.isPlaying()) {
        directory_->publish(room, room.noteHint());
    }
    // After noting the hint, which may have been the run's last allowed event.
    if (!session.isPlaying()) {
        throw Refusal{Reason::GameOver};
    }
    if (session.solo()->advice() != nullptr) {
        session.reply(advisedHint(*session.solo()));
    } else if (session.awaitsSolver()) {
        session.reply(Thinking{});
    } else {
        search(session);
    }
}

void Hints::search(Session& session) {
    const auto charge = [this, &session](Duration time) {
        solverTime_.charge(session.origin().address, time * kWorkerShare);
    };
    solverTime_.check(session.origin().address);
    const Pars::GamePointer& game = session.room()->setup().game.game;
    if (game->description().levels > 1) {
        std::ignore = pars_->of(game);  // Queued first, so that the hint knows of later levels.
    }

    // It holds the game, which the search refers to, even if the room closes.
    const auto work = [game, search = session.solo()->play().search()](const std::stop_token& stop) {
        const Time started = game::SearchBudget::Clock::now();
        game::SearchBudget budget{kTimeForHint, stop};
        return Search{search(budget), game::SearchBudget::Clock::now() - started};
    };
    // Paid in advance, so that disconnecting does not make a search free.
    charge(kTimeForHint);
    session.think<Search>(*worker_, work, [this, &session, charge](const Search& done) {
        charge(done.took - kTimeForHint);
        session.reply(hintFrom(session, done.solution));
    });
}

Hint Hints::hintFrom(const Session& session, const game::Solution& solution) {
    if (solution.verdict == game::Verdict::Unwinnable) {
        return {Hint::Kind::Unwinnable};
    }
    if (const auto* levels = pars_->of(session.room()->setup().game.game)) {
        for (std::size_t i = session.solo()->play().state().player.level + 1; i < levels->size(); ++i) {
            if ((*levels)[i].verdict == game::Verdict::Unwinnable) {
                return {Hint::Kind::LaterLevelUnwinnable, static_cast<long long>(i) + 1};
            }
        }
    }
    if (!solution.wins()) {
        return {Hint::Kind::NoRouteFound};
    }
    session.room()->advise(solution);
    return advisedHint(*session.solo());
}

}  // namespace warren::app
