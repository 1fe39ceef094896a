#include "server/match/last_attempt.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "server/match/solo_match.hpp"
#include "server/match/start_match.hpp"

namespace warren::match {
namespace {

struct PlayedKey {
    Event event;
    /// An undo passes over a key that changed nothing.
    bool changed = false;
    std::size_t levelAfter = 0;
};

std::vector<PlayedKey> keysNotUndone(const RunRecord& run) {
    std::vector<PlayedKey> keys;
    SoloMatch match{*run.game.game};
    for (const Event& event : run.events) {
        const bool changed = match.apply(event).changed;
        if (event.kind == Event::Kind::Act) {
            keys.push_back({event, changed, match.play().level()});
        } else if (event.kind == Event::Kind::Undo) {
            while (!keys.back().changed) {
                keys.pop_back();
            }
            keys.pop_back();
        }
    }
    return keys;
}

}  // namespace

Script lastAttemptOf(const RunRecord& run) {
    requireSolo(run);
    std::ignore = replayed(run, run.events.size());
    std::vector<Event> attempt;
    // A ghost that stood still while its player thought would be dull, and a race stops when nobody moves.
    constexpr GameTime kLongestPause{5000};
    GameTime start{};
    std::size_t level = 0;
    std::size_t keysBeforeLevel = 0;
    for (const auto& [event, changed, levelAfter] : keysNotUndone(run)) {
        if (event.action == game::Action::RestartGame) {
            attempt.clear();
            start = event.time;
        } else if (event.action == game::Action::RestartLevel) {
            attempt.resize(keysBeforeLevel);
        } else if (event.action != game::Action::Unknown) {
            const GameTime last = attempt.empty() ? GameTime{} : attempt.back().time;
            start = std::max(start, event.time - last - kLongestPause);
            attempt.push_back({event.time - start, event.kind, 0, event.action});
        }
        if (std::exchange(level, levelAfter) != levelAfter) {
            keysBeforeLevel = attempt.size();
        }
    }
    return std::make_shared<const std::vector<Event>>(std::move(attempt));
}

void requireSolo(const RunRecord& run) {
    if (!rulesOf(run.mode).isForOne()) {
        throw Refusal{Reason::NotSoloRun};
    }
}

std::vector<game::Action> actionsOf(const std::vector<Event>& keys) {
    std::vector<game::Action> actions(keys.size());
    std::ranges::transform(keys, actions.begin(), &Event::action);
    return actions;
}

}  // namespace warren::match
