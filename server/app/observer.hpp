// What a visitor is told: replies to commands, and what happens around them. A pointer in a reply is valid
// only while the observer is being given it.

#pragma once

#include <string>
#include <variant>
#include <vector>

#include "common/interface.hpp"
#include "server/game/review/review.hpp"
#include "server/rooms/room.hpp"
#include "server/runtime/worker.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

using match::Seat;
using players::PlayerId;
using rooms::Room;

/// The reply of a command that gives no other.
struct Done {};
/// The real reply will follow when the solver has finished, unless a move or leaving cancels it.
struct Thinking {
    /// How far a review has come. More such replies may follow.
    std::optional<int> percent = std::nullopt;
};
using GameList = std::shared_ptr<const game::Catalogue>;
using RoomList = std::vector<const Room*>;
/// Rooms to continue, or finished runs.
using storage::Listings;
struct Confirmed {
    enum class Kind : std::uint8_t {
        Named,
        Following,
        Muted,
        Unmuted,
        WatcherKicked,
        LeaverKicked,
        Admitted,
        WaitingForHost,
        SpeedSet,
        LoggedOut,
        Discarded,
        Withdrawn
    };
    Kind kind = Kind::Named;
    /// Whom it is about.
    std::string name{};  // NOLINT(readability-redundant-member-init): may be left out.
};
/// This connection is logged in with that key.
struct LoggedIn {
    enum class Kind : std::uint8_t { Claimed, ByKey, ByLink, KeyReplaced };

    Kind kind = Kind::ByKey;
    std::string name;
    /// Empty where a link has added only their SSH key.
    std::string key;
    /// The SSH key that they came with logs in to it from now on.
    bool hasPublicKey = false;
};

struct LinkCode {
    std::string code;
};

struct KeyList {
    std::vector<players::LoginKey> keys;
    players::KeyId inUse = 0;
};

struct KeyRevoked {
    long long number = 0;
    /// It was this connection's, which is now a guest's.
    bool wasInUse = false;
};

struct RunFile {
    std::shared_ptr<const std::string> text;
};
struct ScoreTable {
    game::NamedGame game;
    /// People first, and then scripts. A run's id is left empty where it cannot be watched.
    std::vector<storage::Score> scores;
};

struct People {
    struct Person {
        std::string name;
        /// Null in the lobby.
        const Room* room = nullptr;
        bool isSeated = false;
        /// By whoever asks.
        bool isMuted = false;
        bool isScript = false;
    };
    /// The asker's room, whose seating is the answer. In the lobby it is null, and the others are set.
    const Room* room = nullptr;
    std::vector<Person> listed{};  // NOLINT(readability-redundant-member-init): may be left out.
    std::size_t unlisted = 0;
};

struct Hint {
    enum class Kind : std::uint8_t { BestRoute, GoodRoute, Unwinnable, LaterLevelUnwinnable, NoRouteFound };
    Kind kind = Kind::NoRouteFound;
    /// A route's moves from here, or the later level, from 1.
    long long number = 0;
    game::Action next = game::Action::Unknown;
};

struct ProgressList {
    GameList games;
    std::shared_ptr<const players::Progress> progress;
    // How many of the games.
    std::size_t won = 0;
    std::size_t atPar = 0;
    players::Day today;
};

struct RunReview {
    game::NamedGame game;
    std::shared_ptr<const game::Review> review;
};

using Reply = std::variant<Done, Thinking, Confirmed, GameList, RoomList, Listings, RunFile, ScoreTable,
                           People, Hint, LoggedIn, LinkCode, KeyList, KeyRevoked, ProgressList, RunReview,
                           storage::DraftList, storage::Publication, storage::PublishedPage>;

struct Message {
    std::string speaker;
    /// Printable.
    std::string text;
};

/// An address has used up one of its budgets, so what it asks for is done more slowly.
struct Slowed {
    enum class Budget : std::uint8_t { Storage, Lines, OwnLines, Replays, Solver, Bots };
    Budget budget = Budget::Storage;
};

/// The visitor read so slowly that some notices were left out.
struct Skipped {
    std::uint64_t notices = 0;
};

/// From the operator.
struct Announcement {
    /// Printable.
    std::string text;
};

/// For a host: someone has been turned away, and could be admitted.
struct Knock {
    std::string name;
    /// Who was kicked from that address; empty if the room is only locked, or they have been pardoned.
    std::string kicked;
};

/// A host has admitted this visitor, who may now enter.
struct LetIn {
    std::string host;
    std::string code;
};

/// The visitor's key or name has been taken away, and they are a guest.
struct MadeGuest {
    std::string formerName;
};

/// The name or key that their client remembered does not work, so they are a guest.
struct NotRemembered {
    Refusal why;
};

/// Told at a connection's first help with today's puzzle, since it costs more than that one run.
struct PuzzleUnranked {
    bool coversAddress = false;
};

/// Something that the visitor did not ask for: mostly, what others have said or done.
using Notice = std::variant<Message, rooms::SeatChanged, rooms::RoomChanged, match::News, Slowed, Skipped,
                            Announcement, Knock, LetIn, MadeGuest, NotRemembered, PuzzleUnranked>;

enum class Eviction : std::uint8_t { Kicked, OutOfKeys, RoomClosed, RoomPutAside };

/// What happens to a session. An observer may look at the session and its room, but must run no command
/// until the call has returned. Each function does nothing unless overridden.
class Observer : public Interface {
public:
    /// It has so much output waiting that notices and replays must wait too, until `Visitor::catchUp`.
    [[nodiscard]] virtual bool isBehind() const { return false; }

    /// It shows only the last few notices, so older ones need not be told. And it is given a review as a
    /// replay to step through.
    [[nodiscard]] virtual bool isFullScreen() const { return false; }

    /// The answer to a command, at once or later, and after the events that the command led to.
    virtual void replied(Result<Reply> /*reply*/) {}

    /// Took a seat, or began to watch a room or a replay, or opened the editor.
    virtual void entered() {}
    /// Is back in the lobby, or from a replay at the end of their solo game, by their own wish.
    virtual void left() {}
    /// Is back in the lobby, without having asked.
    virtual void evicted(Eviction /*why*/, const Room& /*room*/) {}
    /// Another connection has resumed this one's seat.
    virtual void replaced() {}

    /// The operator has ended the visit, and `Session::expulsion` says why.
    virtual void expelled() {}

    virtual void gameStarted() {}
    /// This visitor's own key has been applied.
    virtual void answered(const match::Effect& /*effect*/) {}
    /// Someone else's has.
    virtual void worldChanged() {}
    virtual void gameEnded() {}
    /// The replay that this visitor watches is at another point.
    virtual void replayMoved(const match::Effect& /*effect*/) {}
    /// Something that only a full screen shows, such as par or who is away.
    virtual void detailsChanged() {}
    virtual void told(const Notice& /*notice*/) {}
};

}  // namespace warren::app
