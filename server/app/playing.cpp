#include "server/app/playing.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace warren::app {
namespace {

bool hasMovesLeft(const Room& room, Seat seat) {
    const match::State state = room.run()->match().standing(seat).state;
    return state == match::State::Dead ? room.rules().revivesDead
                                       : state != match::State::Finished && state != match::State::Out;
}

}  // namespace

void Playing::act(Session& session, game::Action action, match::Keyboard keyboard) {
    if (action == game::Action::Quit && session.solo() == nullptr) {
        directory_->leave(session);
    } else if (session.isPlaying()) {
        submit(session, action, keyboard);
    }
}

void Playing::handle(Session& session, const Follow& command) {
    if (match::Replay* replay = session.replay()) {
        const std::vector<std::string>& names = replay->record().names;
        const auto named =
            static_cast<Seat>(std::ranges::find(names, lowered(command.name), lowered) - names.begin());
        replay->follow(named < names.size() ? named : parseNumber<Seat>(command.name).value_or(1) - 1);
        session.observer().replayMoved({});
        return;
    }
    const Room& room = *session.room();
    if (!room.isUnderWay()) {
        throw Refusal{Reason::NotUnderWay};
    }
    if (const std::optional<Seat> own = session.seat(); own && hasMovesLeft(room, *own)) {
        throw Refusal{Reason::StillPlaying};
    }
    const rooms::Occupant& followed = room.seating().called(command.name);
    session.follow(followed.seat);
    session.observer().answered({});
    session.reply(Confirmed{Confirmed::Kind::Following, followed.name});
}

void Playing::handle(Session& session, const Undo& /*command*/) {
    const rooms::RoomEvents events = session.room()->undo();
    session.cancelWait();
    budgets_->chargeKey(session);
    directory_->publish(*session.room(), events);
}

void Playing::handle(Session& session, const Restart& command) {
    if (session.solo()->isFinal()) {
        session.cancelWait();  // For a review of the last run.
        directory_->publish(*session.room(), session.room()->start());
    } else {
        // In the first level the two are the same, and starting the game again does not unrank the run.
        const bool onlyLevel = command.onlyLevel && session.solo()->play().state().player.level > 0;
        submit(session, onlyLevel ? game::Action::RestartLevel : game::Action::RestartGame,
               match::Keyboard::Line);
    }
}

void Playing::handle(Session& session, const Leave& /*command*/) {
    directory_->goBack(session);
}

void Playing::handle(Session& session, const Quit& /*command*/) {
    // A local game is kept, to be continued.
    if (!policy_->isOnline && session.isPlaying()) {
        directory_->drop(session);
    }
    directory_->leave(session);
    session.noteQuit();
}

void Playing::submit(Session& session, game::Action action, match::Keyboard keyboard) {
    Room& room = *session.room();
    session.cancelWait();  // A hint would be for the position before this key.
    budgets_->chargeKey(session);
    directory_->publish(room, room.play(session.seat().value_or(0), action, keyboard), &session);
}

}  // namespace warren::app
