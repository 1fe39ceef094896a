#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/address.hpp"
#include "server/app/commands.hpp"
#include "server/app/observer.hpp"
#include "server/match/replay.hpp"
#include "server/players/players.hpp"
#include "server/runtime/worker.hpp"

namespace warren::app {

struct Origin {
    /// What limits are counted against.
    std::string address;
    /// Where this visitor's friends would connect.
    Address server;
};

/// One connection's state: who it is, where it is, and what it waits for. Only the `Directory` changes the
/// first two.
class Session {
public:
    Session(Origin origin, Time now) : lastActive_{now}, origin_{std::move(origin)} {}

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// Until they have given the password, if there is one, a visitor is nobody and hears nobody.
    [[nodiscard]] bool isAdmitted() const { return player_ != nullptr; }
    [[nodiscard]] players::Player& player() const { return *player_; }
    [[nodiscard]] Time lastActive() const { return lastActive_; }
    void noteActivity(Time now) { lastActive_ = now; }
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }
    void noteQuit() { hasQuit_ = true; }

    /// Null in the lobby and in a replay.
    [[nodiscard]] rooms::Room* room() const { return room_; }
    /// Nothing for a watcher.
    [[nodiscard]] std::optional<match::Seat> seat() const { return seat_; }
    /// What resumes that seat; empty without one.
    [[nodiscard]] const std::string& token() const { return token_; }
    /// Null unless watching one.
    [[nodiscard]] match::Replay* replay() const { return replay_.get(); }
    /// Null unless seated in a solo game, over or not.
    [[nodiscard]] const match::SoloMatch* solo() const {
        return seat_ && room_->run() != nullptr ? room_->run()->solo() : nullptr;
    }
    [[nodiscard]] bool isInLobby() const { return room_ == nullptr && !replay_; }
    [[nodiscard]] bool isPlaying() const { return seat_ && room_->isUnderWay(); }
    [[nodiscard]] bool isHost() const { return seat_ && *seat_ == room_->seating().host(); }
    [[nodiscard]] bool isIn(Scope scope) const;
    /// Whose view is shown. Only in a room that has had a game.
    [[nodiscard]] match::Seat viewpoint() const { return room_->run()->match().viewpoint(followed_); }
    void follow(match::Seat seat) { followed_ = seat; }

    [[nodiscard]] Observer& observer() const;
    void attach(Observer& observer) { observer_ = &observer; }
    /// Does nothing if another has been attached since.
    void detach(const Observer& observer) { observer_ = observer_ == &observer ? nullptr : observer_; }
    void reply(Reply reply) const { observer().replied(std::move(reply)); }
    /// Runs a step of a command. If it throws a `Refusal`, that is the reply.
    void attempt(const std::function<void()>& step) const;

    /// No input may be offered while it waits for the store, so that commands take effect in order.
    [[nodiscard]] bool awaitsStore() const { return wait_ == Wait::Store; }
    [[nodiscard]] bool awaitsSolver() const { return wait_ == Wait::Solver; }
    [[nodiscard]] bool hasQueuedKey() const {
        return isPlaying() && room_->run()->hasQueued(seat_.value_or(0));
    }
    void cancelWait();

    enum class Wait : std::uint8_t { Nothing, Store, Solver };

    /// A callback for an answer to this session. It is cancelled by the next wait, or the session's end.
    template <typename Value>
    [[nodiscard]] Callback<Value> awaitResult(std::function<void(Result<Value>)> receive,
                                              Wait wait = Wait::Store) {
        wait_ = wait;
        return {task_.begin(), [this, receive = std::move(receive)](Result<Value> result) {
                    cancelWait();
                    receive(std::move(result));
                }};
    }

    /// The same, for a command that goes on with `next(value)`. A refusal on the way is its reply.
    template <typename Value>
    [[nodiscard]] Callback<Value> await(std::function<void(Value)> next, Wait wait = Wait::Store) {
        return awaitResult<Value>(
            [this, next = std::move(next)](Result<Value> result) { attempt([&] { next(result.take()); }); },
            wait);
    }

    /// Has the worker do `work(stop_token)`, as `Task::start` does, and goes on with `next(value)`.
    template <typename Value>
    void think(Worker& worker, const std::function<Value(const std::stop_token&)>& work,
               std::function<void(Value)> next) {
        const Callback<Value> done = await(std::move(next), Wait::Solver);
        const auto value = std::make_shared<Value>();
        worker.submit(Worker::Lane::Advice, {done.cancelled, [=] { *value = work(done.cancelled); },
                                             [=] { done(std::move(*value)); }});
        observer().thinking();
    }

private:
    friend class Directory;

    // What each key uses comes first, so that it is loaded together.
    rooms::Room* room_ = nullptr;
    std::optional<match::Seat> seat_;
    Observer* observer_ = nullptr;
    std::unique_ptr<match::Replay> replay_;
    players::Player* player_ = nullptr;
    Wait wait_ = Wait::Nothing;
    bool hasQuit_ = false;
    Task task_;
    match::Seat followed_ = 0;
    Time lastActive_;
    std::string token_;
    Origin origin_;
};

}  // namespace warren::app
