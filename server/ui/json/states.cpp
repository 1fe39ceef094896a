#include "server/ui/json/states.hpp"

#include <utility>

namespace warren::ui::json {
namespace {

void describePlayer(Object& fields, const MatchView& view, Seat seat) {
    constexpr std::size_t kFields = 9;
    const game::PlayerState player = view.match->playerState(seat);
    const match::State state = view.match->standing(seat).state;
    fields.reserve(kFields);
    fields["seat"] = fromOne(seat);
    fields["name"] = view.record->names.at(seat);
    fields["status"] = view.isWaitingToStart(seat)
                           ? "ready"
                           : wordFor(player.alive ? state : std::max(state, match::State::Dead),
                                     {"ready", "playing", "playing", "dead", "finished", "out", "left"});
    fields["y"] = player.cell.y;
    fields["x"] = player.cell.x;
    fields["score"] = player.score;
    // A game has either turns, levels and segments, or power.
    if (player.facing) {
        fields["level"] = fromOne(player.level);
        fields["segment"] = player.area;
        fields["facing"] = nameOf(*player.facing);
    } else {
        fields["power"] = player.powered ? player.safeSteps + 1 : 0;
    }
}

}  // namespace

std::optional<Message> StateReporter::newLevel(const MatchView& view, Seat seat) {
    const std::size_t level = view.match->playerState(seat).level;
    if (std::exchange(level_, level) == level) {
        return std::nullopt;
    }
    const auto& [name, game, isUnlisted] = view.record->game;
    Message message{"level"};
    message["kind"] = game->kind().name;
    message["game"] = name;
    message["title"] = view.record->game.title();
    message["mode"] = nameOf(view.record->mode);
    message["level"] = fromOne(level);
    message["levels"] = game->description().levels;
    message.add(game->layout(level), game);
    return message;
}

Message StateReporter::nextState(const MatchView& view, Seat seat) {
    Message message{"state"};
    message["seq"] = seq_++;
    message["outcome"] = wordFor(view.match->outcomeFor(seat));
    describePlayer(message["you"].emplace_object(), view, seat);
    Array& rivals = message["rivals"].emplace_array();
    for (const Seat other : view.match->players()) {
        if (other != seat) {
            describePlayer(rivals.emplace_back(nullptr).emplace_object(), view, other);
        }
    }
    message.add(view.match->snapshot(seat), view.record->game.game);
    return message;
}

std::string_view wordFor(game::Outcome outcome) {
    return wordFor(outcome, {"playing", "won", "lost", "quit"});
}

}  // namespace warren::ui::json
