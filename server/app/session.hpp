#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>

#include "common/address.hpp"
#include "server/app/commands.hpp"
#include "server/app/editor.hpp"
#include "server/app/observer.hpp"
#include "server/match/replay.hpp"
#include "server/players/players.hpp"
#include "server/runtime/worker.hpp"

namespace warren::app {

/// The next step of a command.
template <typename Value>
using Next = std::function<void(Value)>;

/// A server's ways in besides its TCP port. A port of 0 is off.
struct Entrances {
    std::uint16_t webPort = 0;
    std::uint16_t sshPort = 0;
    /// The page's address, where the host has given one. It ends in a slash.
    std::string publicUrl;
};

struct Origin {
    /// As limits count it; empty for local play.
    std::string address;
    /// Where this visitor's friends would connect.
    Address server;
    /// Null for local play. It outlives every session.
    const Entrances* entrances = nullptr;
};

/// An SSH key that a visitor has proved to be theirs.
struct PublicKey {
    /// As OpenSSH prints it, starting "SHA256:".
    std::string fingerprint;
    /// The same at each visit with that key and user name, and known only to the server.
    std::string secret;
};

/// What brings a visitor back to a room.
struct Token {
    std::string text;
    /// Set once it has been used to resume, since somebody else may then know it too. From then on it logs in
    /// only with this key, whoever its user logs in as.
    std::optional<players::KeyId> key = std::nullopt;

    /// That person, as the token would bring them back.
    [[nodiscard]] players::Person holder(players::Person person) const {
        person.key = key.value_or(person.key);
        return person;
    }
};

/// What a replay is of.
struct ReplayedRun {
    std::string code;
    bool isPrivate = false;
    /// Null unless it is being reviewed. The replay then has only the keys that were reviewed.
    std::shared_ptr<const game::Review> review = nullptr;
};

struct SharedProgress;
class Audience;
class Session;

/// A session's place in its `Audience`, if it is in one.
struct Membership {
    std::shared_ptr<Audience> audience;
    /// The number of the next post that it is to be told.
    std::uint64_t nextPost = 0;
    /// How many changes of the world it has been told of.
    std::uint64_t worldChanges = 0;
    std::list<Session*>::iterator place;
};

/// What `Budgets` keeps for each session.
struct Pacing {
    /// Each key puts this off a little, so it is ahead of the clock only for keys faster than a person's.
    Time keysPaidOffAt;
    /// Commands at a person's pace are earned by staying connected. They have been used up to this time.
    Time commandsUsedUpTo;
    /// Until then, it is not told again that it is being slowed down.
    Time nextNotice;
    /// No input is taken until then. Zero while it need not wait.
    Time pausedUntil;
};

/// One connection's state: who it is, where it is, and what it waits for. Only the `Directory` changes the
/// first two.
class Session {
public:
    Session(Origin origin, bool isLimited, Time now)
        : isLimited_{isLimited}, lastActive_{now}, connected_{now}, origin_{std::move(origin)} {
        pacing_.commandsUsedUpTo = now;
    }

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// Null unless they came with one.
    [[nodiscard]] const PublicKey* publicKey() const { return publicKey_.get(); }
    void setPublicKey(PublicKey key) { publicKey_ = std::make_unique<const PublicKey>(std::move(key)); }
    /// What budgets and throttles are counted against: the address, or empty where they are lifted.
    [[nodiscard]] const std::string& payer() const;
    [[nodiscard]] Pacing& pacing() { return pacing_; }
    [[nodiscard]] const Pacing& pacing() const { return pacing_; }
    /// Only for the `ProgressBook`.
    [[nodiscard]] std::shared_ptr<SharedProgress>& sharedProgress() { return progress_; }
    [[nodiscard]] Membership& membership() { return membership_; }
    [[nodiscard]] const Membership& membership() const { return membership_; }
    /// Until they have given the password, if there is one, a visitor is nobody and hears nobody.
    [[nodiscard]] bool isAdmitted() const { return player_ != nullptr; }
    [[nodiscard]] players::Player& player() const { return *player_; }
    [[nodiscard]] Time lastActive() const { return lastActive_; }
    void noteActivity(Time now) { lastActive_ = now; }
    [[nodiscard]] Time connected() const { return connected_; }
    /// Null unless the operator has ended the visit. Whoever holds the session must then close it.
    [[nodiscard]] const Refusal* expulsion() const { return expulsion_.get(); }
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }
    void noteQuit() { hasQuit_ = true; }

    /// Null in the lobby, and in a replay that was opened there.
    [[nodiscard]] Room* room() const { return room_; }
    /// Nothing for a watcher.
    [[nodiscard]] std::optional<Seat> seat() const { return seat_; }
    /// What brings them back to that room, seated or watching; empty outside one.
    [[nodiscard]] const std::string& token() const { return token_.text; }
    [[nodiscard]] players::Person tokenHolder() const { return token_.holder(player_->person()); }
    /// What this session's output waits for, at the commit gate.
    [[nodiscard]] storage::CommitGate::Tickets tickets() const {
        storage::CommitGate::Tickets all = tickets_;
        all.add(room_ != nullptr ? room_->ticket() : 0);
        return all;
    }
    /// Its output from now on waits for that change too.
    void addTicket(storage::CommitGate::Ticket ticket) { tickets_.add(ticket); }
    /// Null unless watching one. A solo game that is over keeps its player's seat meanwhile.
    [[nodiscard]] match::Replay* replay() const { return replay_.get(); }
    /// Only while watching one.
    [[nodiscard]] const ReplayedRun& replayedRun() const { return viewing_->run; }
    /// Null unless they are in it.
    [[nodiscard]] Editor* editor() const { return editor_.get(); }
    /// What they have sent for `Publish`.
    [[nodiscard]] game::Files takeUpload() {
        return upload_ ? std::move(*std::exchange(upload_, nullptr)) : game::Files{};
    }
    void setUpload(game::Files files) { upload_ = std::make_unique<game::Files>(std::move(files)); }
    /// Null unless seated in a solo game, over or not.
    [[nodiscard]] const match::SoloMatch* solo() const {
        return seat_ && room_->run() != nullptr ? room_->run()->solo() : nullptr;
    }
    [[nodiscard]] bool isInLobby() const { return room_ == nullptr && !replay_ && !editor_; }
    [[nodiscard]] bool isWatchingRoom() const { return room_ != nullptr && !seat_; }
    [[nodiscard]] bool isPlaying() const { return seat_ && room_->isUnderWay(); }
    [[nodiscard]] bool isHost() const { return seat_ && *seat_ == room_->seating().host(); }
    /// Its frames have ten times the cells of a usual terminal, so each is a lot of work.
    [[nodiscard]] bool hasLargeFrames() const { return hasLargeFrames_; }
    [[nodiscard]] bool isIn(Scope scope) const;
    /// Whose view is shown. Only in a room that has had a game.
    [[nodiscard]] Seat viewpoint() const { return room_->run()->match().viewpoint(followed_); }
    void follow(Seat seat) { followed_ = static_cast<std::uint8_t>(seat); }
    /// Its room has begun another game, or it has entered one.
    void noteGame();

    [[nodiscard]] Observer& observer() const;
    /// It must be replaced before it is destroyed, unless the session ends with it.
    void attach(Observer* observer) { observer_ = observer; }
    void reply(Reply reply);
    /// Runs a step of a command. Unless it replies, or waits for something, the reply is `Done`; or the
    /// `Refusal` that it throws.
    void attempt(const std::function<void()>& step);

    /// No input may be offered while it waits for the store, so that commands take effect in order.
    [[nodiscard]] bool awaitsStore() const { return wait_ == Wait::Store; }
    /// Nor while a command waits for its address's budget.
    [[nodiscard]] bool awaitsBudget() const { return wait_ == Wait::Budget; }
    [[nodiscard]] bool awaitsSolver() const { return wait_ == Wait::Solver; }
    [[nodiscard]] bool hasQueuedKey() const {
        return isPlaying() && room_->run()->hasQueued(seat_.value_or(0));
    }
    /// Their last request has yet to be answered.
    [[nodiscard]] bool awaitsAnswer() const { return wait_ != Wait::Nothing || hasQueuedKey(); }
    void cancelWait();

    enum class Wait : std::uint8_t { Nothing, Store, Budget, Solver };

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

    /// The same, for a command whose next step is `next(value)`. A refusal on the way is its reply.
    template <typename Value>
    [[nodiscard]] Callback<Value> await(const Next<Value>& next, Wait wait = Wait::Store) {
        owesReply_ = false;
        const auto step = [this, next](Result<Value> result) { attempt([&] { next(result.take()); }); };
        return awaitResult<Value>(step, wait);
    }

    template <typename Value>
    [[nodiscard]] Callback<Value> awaitReply() {
        return await<Value>([this](Value value) { reply(std::move(value)); });
    }

    /// Goes on with the command at that time.
    void postpone(Alarms& alarms, Time until, const std::function<void()>& next);

private:
    friend class Directory;

    // What each key uses comes first, so that it is loaded together.
    Room* room_ = nullptr;
    Observer* observer_ = nullptr;
    std::unique_ptr<match::Replay> replay_;
    players::Player* player_ = nullptr;
    std::unique_ptr<const Refusal> expulsion_;
    Membership membership_;
    Pacing pacing_;
    // Seats are bytes here, since every player pays for this class.
    std::optional<std::uint8_t> seat_;
    std::uint8_t followed_ = 0;
    Wait wait_ = Wait::Nothing;
    bool isLimited_;
    bool hasLargeFrames_ = false;
    bool owesReply_ = false;
    bool hasQuit_ = false;
    /// From the rooms that it has left.
    storage::CommitGate::Tickets tickets_;
    Task task_;
    Time lastActive_;
    Time connected_;
    std::unique_ptr<Alarm> postponed_;
    Token token_;
    Origin origin_;
    std::unique_ptr<const PublicKey> publicKey_;
    struct Viewing {
        ReplayedRun run;
        /// A review's replay is here while its viewer plays on from it.
        std::unique_ptr<match::Replay> putAside = nullptr;
    };
    std::unique_ptr<Viewing> viewing_;
    std::shared_ptr<SharedProgress> progress_;
    std::unique_ptr<Editor> editor_;
    std::unique_ptr<game::Files> upload_;
};

}  // namespace warren::app
