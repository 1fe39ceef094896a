#include "server/app/game_keeper.hpp"

#include <utility>
#include <vector>

namespace warren::app {

namespace {

constexpr std::chrono::seconds kBetweenSweeps{30};

}  // namespace

void GameKeeper::keep(std::shared_ptr<const game::Game> game) {
    games_.insert(std::move(game));
    if (!sweeping_.isSet()) {
        sweeping_.setFor(alarms_->now() + kBetweenSweeps);
    }
}

void GameKeeper::sweep() {
    std::vector<std::shared_ptr<const game::Game>> unused;
    for (auto game = games_.begin(); game != games_.end();) {
        if (game->use_count() == 1) {
            unused.push_back(std::move(games_.extract(game++).value()));
        } else {
            ++game;
        }
    }
    if (!unused.empty()) {
        worker_->discard(std::make_shared<const decltype(unused)>(std::move(unused)));
    }
    if (!games_.empty()) {
        sweeping_.setFor(alarms_->now() + kBetweenSweeps);
    }
}

}  // namespace warren::app
