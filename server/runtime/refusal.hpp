#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace warren {

/// Why something cannot be done. ui/wording/refusals.cpp has a sentence for each. A comment lists the
/// details that come with it: the texts, and then the number.
enum class Reason : std::uint8_t {
    // Getting in.
    ServerFull,          // limit
    TooManyConnections,  // limit
    WrongPassword,
    AddressBanned,  // address, until when or nothing
    NameBanned,     // name, until when or nothing
    KickedByOperator,

    // Throttles. Each comes with the seconds to wait.
    ConnectingTooOften,
    TooManyPasswords,
    TooManyGuesses,
    TooManyClaims,
    TooManyHints,
    TalkingTooFast,
    AddressTalksTooMuch,

    // Commands.
    WrongPlace,  // the command's `app::Scope`
    OnlyLocal,
    OnlyOnServer,
    InternalError,

    // People.
    NameNotOneWord,
    NameLength,    // limit
    NameTaken,     // name
    NameClaimed,   // name
    NameReserved,  // name
    NameIsAddress,
    NoSuchPerson,  // name
    MutingYourself,
    TooManyMuted,    // limit
    MessageTooLong,  // limit

    // Accounts.
    LoggedIn,  // name
    NotLoggedIn,
    KeyNotShown,
    OnlySshKey,
    AlreadyClaimed,  // name
    ClaimingGuestName,
    WrongLogin,
    TooManyKeys,      // limit
    NoSuchKey,        // its number
    SeatedElsewhere,  // name

    // The operator's commands.
    NotClaimed,       // name
    NoSuchBan,        // name or address
    NothingToForget,  // name

    // Games.
    NoSuchGame,     // name
    AmbiguousGame,  // name, two games that it fits
    NoSuchMode,     // mode, kind of game
    NoSolver,       // kind of game
    NoSuchPuzzle,
    PuzzleNotMade,
    NoVersusGame,
    NoLevels,         // game
    NoSuchLevel,      // game, how many it has
    LevelNotReached,  // game, the furthest that has been

    // Editing and publishing.
    CannotEdit,  // a sentence from the kind of game, or about the file
    NeedsScreen,
    NeedsFile,
    NoSuchDraft,  // code
    DraftOpenElsewhere,
    PublishingOff,
    PublishingAsGuest,
    BadGameName,         // limit
    GameNameTaken,       // name
    OwnGameName,         // name
    TooLarge,            // what is counted, limit
    TooManyDrafts,       // limit
    TooManyPublished,    // limit
    PublishingTooOften,  // seconds
    NoSpaceToPublish,
    NothingUploaded,
    BadUpload,  // the file reader's error
    // These three come with the level's number, or 0 for a game of one.
    CannotBeWon,
    NotProven,
    KeptAsDraft,  // code
    IsDailyPuzzle,
    NotPublished,  // name
    NotAuthor,     // name

    // Rooms.
    TooManyRooms,  // limit
    NoSuchRoom,    // code
    NoSuchToken,
    NoLongerSaved,
    OpenElsewhere,
    // These three come with the room's code where the visitor could watch instead.
    SoloRoom,
    RoomStarted,
    RoomFull,
    DiedHere,     // code
    UsedUpKeys,   // code
    RunTooLong,   // code
    SeatKeptFor,  // name
    Kicked,
    RoomLocked,      // the visitor's name
    NeedsAdmitting,  // the visitor's name
    KickingHost,     // name
    NotHost,         // the host's name
    NoSuchPlayer,    // name
    KickingYourself,

    // Matches.
    AlreadyStarted,
    TooFewPlayers,
    BoardTooSmall,  // how many it holds
    NotUnderWay,
    StillPlaying,
    GameOver,
    NothingToUndo,

    // Runs.
    NoSuchRun,  // id
    RunHidden,
    NoGhost,
    NotSoloRun,
    NothingToReview,
    ReviewIsHint,
    ReplayOver,
    ImpossibleMode,
    ImpossibleEvent,  // its number, from 1

    // The store. Nothing that it was given has been lost.
    NothingSaved,
    StoreFailing,  // the system's reason
    StoreDamaged,
    DamagedRecord,  // what is wrong with it
    OtherRules,
    MissingRun,
    MissingLevels,
    UnreadableGame,  // the file reader's error
};

/// Something that a visitor asked for cannot be done, and nothing has changed.
class Refusal : public std::exception {
public:
    explicit Refusal(Reason reason, std::vector<std::string> texts = {}, long long number = 0)
        : reason_{reason},
          texts_{std::make_shared<const std::vector<std::string>>(std::move(texts))},
          number_{number} {}

    [[nodiscard]] Reason reason() const { return reason_; }
    [[nodiscard]] const std::vector<std::string>& texts() const { return *texts_; }
    [[nodiscard]] long long number() const { return number_; }
    [[nodiscard]] const char* what() const noexcept override { return "a request was refused"; }

private:
    Reason reason_;
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const std::vector<std::string>> texts_;
    long long number_;
};

}  // namespace warren
