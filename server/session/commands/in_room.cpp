#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "server/session/commands/handlers.hpp"
#include "server/session/hints.hpp"
#include "server/session/refusal.hpp"

namespace warren::session::handlers {
namespace {

Room& hostedRoom(const Session& session) {
    Room& room = *session.room();
    if (session.seat() != room.host()) {
        throw Refusal{fmt::format("Only the host, {}, can do that.", room.occupant(room.host())->name)};
    }
    return room;
}

std::string startOver(Session& session, game::Action action) {
    if (session.solo()->isFinal()) {
        session.room()->start();
    } else {
        session.act(action, Keyboard::Line);
    }
    return "";
}

}  // namespace

std::string start(Session& session, std::string_view /*arguments*/) {
    hostedRoom(session).start();
    return "";
}

std::string bot(Session& session, std::string_view arguments) {
    const std::string skill = lowered(arguments);
    if (!skill.empty() && skill != "easy" && skill != "hard") {
        throw Refusal{"A computer player is easy or hard."};
    }
    hostedRoom(session).addBot(skill == "hard" ? game::Skill::Hard : game::Skill::Easy);
    return "";
}

std::string kick(Session& session, std::string_view arguments) {
    Room& room = hostedRoom(session);
    const auto watcher = std::ranges::find(room.watchers(), lowered(arguments),
                                           [](const Session* other) { return lowered(other->name()); });
    if (watcher != room.watchers().end()) {
        room.kickWatcher(**watcher);
        return "Sent out.\n";
    }
    const Seat seat = room.seatCalled(arguments);
    if (seat == session.seat()) {
        throw Refusal{"That is you. To go, use 'leave'."};
    }
    room.kick(seat);
    return "";
}

std::string follow(Session& session, std::string_view arguments) {
    if (Replay* shown = session.replay()) {
        const std::vector<std::string>& names = shown->record().names;
        const auto named =
            static_cast<Seat>(std::ranges::find(names, lowered(arguments), lowered) - names.begin());
        shown->follow(named < names.size() ? named : parseNumber<Seat>(arguments).value_or(1) - 1);
        session.observer().replayMoved({});
        return "";
    }
    const Room& room = *session.room();
    if (!room.isUnderWay()) {
        throw Refusal{"No game is under way."};
    }
    if (const auto own = session.seat()) {
        const State state = room.run().match().standing(*own).state;
        const bool isDone = state == State::Finished || state == State::Out ||
                            (state == State::Dead && room.mode() == Mode::Coop);
        if (!isDone) {
            throw Refusal{"You can follow others once your own game is over."};
        }
    }
    const Seat seat = room.seatCalled(arguments);
    session.follow(seat);
    session.observer().answered({});
    return fmt::format("You are following {}.\n", room.occupant(seat)->name);
}

std::string hint(Session& session, std::string_view /*arguments*/) {
    if (!session.isPlaying()) {
        throw Refusal{"The game is over."};
    }
    const std::string text = requestHint(session);
    return text.empty() ? text : text + '\n';
}

std::string undo(Session& session, std::string_view /*arguments*/) {
    if (!session.solo()->canUndo()) {
        throw Refusal{"There is nothing to undo."};
    }
    session.task().cancel();
    session.room()->run().undo();
    return "";
}

std::string retry(Session& session, std::string_view /*arguments*/) {
    // In the first level the two are the same, and starting the game again is no help that needs unranking.
    const bool isFirstLevel = session.solo()->world().playerState().level == 0;
    return startOver(session, isFirstLevel ? game::Action::RestartGame : game::Action::RestartLevel);
}

std::string restart(Session& session, std::string_view /*arguments*/) {
    return startOver(session, game::Action::RestartGame);
}

std::string leave(Session& session, std::string_view /*arguments*/) {
    session.leave();
    return "";
}

std::string quit(Session& session, std::string_view /*arguments*/) {
    session.quit();
    return "";
}

}  // namespace warren::session::handlers
