#include "server/match/start_match.hpp"

#include <algorithm>

#include "server/match/solo_match.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::match {
namespace {

bool couldHappen(const Event& event, Match& match, Mode mode) {
    if (const SoloMatch* solo = match.asSolo()) {
        const bool revives = event.kind == Event::Kind::Undo || event.action >= game::Action::RestartLevel;
        return event.seat == 0 && (revives || !solo->isOver()) &&
               (event.kind != Event::Kind::Undo || solo->canUndo());
    }
    const std::vector<Seat> players = match.players();
    switch (event.kind) {
        case Event::Kind::Tick: return !match.isOver() && match.nextTick() == event.time;
        case Event::Kind::Join: return !match.isOver() && rulesOf(mode).allowsLateJoin;
        case Event::Kind::Act:
        case Event::Kind::Leave: return !match.isOver() && std::ranges::count(players, event.seat) == 1;
        default: return !match.isOver();
    }
}

}  // namespace

bool canBePlayedAs(const game::Game& game, Mode mode) {
    return (mode != Mode::Coop || game.kind().coop != nullptr) &&
           (mode != Mode::Versus || game.kind().versus != nullptr);
}

void requireMode(const game::Game& game, Mode mode) {
    if (!canBePlayedAs(game, mode)) {
        throw Refusal{Reason::NoSuchMode, {std::string{nameOf(mode)}, std::string{game.kind().name}}};
    }
}

std::size_t capacityOf(const game::Game& game, Mode mode) {
    return mode == Mode::Versus ? game.kind().versus(game)->capacity() : rulesOf(mode).seats;
}

std::unique_ptr<Match> startMatch(const game::Game& game, Mode mode, const std::vector<Seat>& players) {
    switch (mode) {
        case Mode::Coop:
        case Mode::Versus: return startShared(game, mode, players);
        case Mode::Race: return startRace(game, players);
        case Mode::Solo: break;
    }
    return std::make_unique<SoloMatch>(game);
}

std::unique_ptr<Match> replayed(const RunRecord& record, std::size_t count) {
    if (record.firstPlayers.empty() || !canBePlayedAs(*record.game.game, record.mode)) {
        throw Refusal{Reason::ImpossibleMode};
    }
    std::unique_ptr<Match> match = startMatch(*record.game.game, record.mode, record.firstPlayers);
    for (std::size_t i = 0; i < count; ++i) {
        if (!couldHappen(record.events[i], *match, record.mode)) {
            throw Refusal{Reason::ImpossibleEvent, {}, static_cast<long long>(i) + 1};
        }
        match->apply(record.events[i]);
    }
    return match;
}

void Progress::count(const Event& event) {
    ++events;
    lastEventTime = event.time;
    if (event.isKey()) {
        ++keys.at(event.seat);
    } else if (event.kind == Event::Kind::Join) {
        keys.at(event.seat) = 0;
    }
}

Progress progressOf(const RunRecord& record) {
    Progress progress{replayed(record, record.events.size())};
    for (const Event& event : record.events) {
        progress.count(event);
    }
    return progress;
}

}  // namespace warren::match
