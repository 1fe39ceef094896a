#include <fmt/core.h>

#include <array>

#include "common/text.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::string_view formatOf(Reason reason) {
    using enum Reason;
    switch (reason) {
        case ServerFull: return "This server is full (its limit is {number}). Try again later.";
        case TooManyConnections:
            return "Too many connections from your address (the limit is {number}). Close one and try again.";
        case WrongPassword: return "Wrong password.";

        case AddressBanned: return "Your address is banned from this server{until}.";
        case NameBanned: return "The name {first} is banned from this server{until}.";
        case KickedByOperator: return "The server's operator has disconnected you.";
        case ConnectingTooOften: return "Your address is connecting too often. Try again in {seconds}.";
        case TooManyPasswords: return "Too many wrong passwords from your address. Try again in {seconds}.";
        case TooManyGuesses: return "Too many wrong codes or tokens. Try again in {seconds}.";
        case TooManyClaims: return "Your address has claimed too many names. Try again in {seconds}.";
        case TooManyHints: return "The solver needs a rest. Try again in {seconds}.";
        case TalkingTooFast: return "You are talking too fast. Try again in {seconds}.";

        case AddressTalksTooMuch:
            return "Your address has sent others too many lines. Try again in {seconds}.";
        case WrongPlace: return "That works only in {first}.";
        case InternalError: return "That failed because of a fault in Warren. The server's log has more.";
        case OnlyLocal: return "On a server, use: resume TOKEN";

        case OnlyOnServer: return "That needs a server. Here, your scores are under your name already.";
        case NameNotOneWord: return "A name is one word of printable characters.";
        case NameLength: return "A name has 1 to {number} characters.";
        case NameTaken: return "Someone here is already called {quoted}. Try another name.";
        case NameClaimed: return "The name {first} has been claimed. If it is yours: login KEY";
        case NameReserved: return "{quoted} looks like a guest's or a computer player's name. Try another.";
        case NameIsAddress: return "A name cannot be an IP address.";
        case NoSuchPerson: return "Nobody here is called {quoted}.";
        case MutingYourself: return "That is you.";
        case TooManyMuted: return "You can mute at most {number} people.";
        case MessageTooLong: return "That is too long: a message has at most {number} characters.";

        case LoggedIn: return "You are logged in as {first}. To use another name, first: logout";
        case NotLoggedIn:
            return "You are not logged in. 'claim' keeps a name, and 'login KEY' takes it back.";
        case KeyNotShown: return "A token brings back only your name. For this, first: login KEY";
        case OnlySshKey:
            return "Your SSH key is this name's only key. 'revoke' it first, to get one that you can type.";
        case AlreadyClaimed: return "The name {first} is yours already. 'link' adds a device.";
        case ClaimingGuestName: return "Choose a name of your own first. Type: claim NAME";
        case WrongLogin: return "No such key or code. A code works once, within 10 minutes.";
        case TooManyKeys:
            return "A name has at most {number} keys. 'devices' lists them, and 'revoke N' frees one.";
        case NoSuchKey: return "You have no key {number}. 'devices' lists them.";
        case SeatedElsewhere: return "{first} has another seat in that room already.";

        case NotClaimed: return "Nobody has claimed the name {quoted}.";
        case NoSuchBan: return "{quoted} is not banned.";
        case NothingToForget: return "Nothing is stored under the name {quoted}.";

        case NoSuchGame: return "There is no game called {quoted}.";
        case AmbiguousGame:
            return "More than one game is called {quoted}: give the whole name, such as {second} or {third}.";
        case NoSuchMode:
            return "There is no {first} mode for {second}. Choose another mode, or another game.";
        case NoSolver: return "There is no solver for {first}, so it has no hints and no computer players.";
        case NoSuchPuzzle: return "Nobody has played that day's puzzle. 'daily' starts today's.";
        case PuzzleNotMade: return "The puzzle could not be made.";

        case NoVersusGame: return "This server has no game for versus.";
        case NoLevels: return "{first} has only one level, so just play it.";
        case NoSuchLevel: return "{first} has levels 1 to {number}.";
        case LevelNotReached: return "You have only reached level {number} of {first}.";
        case CannotEdit: return "{first}";
        case NeedsScreen: return "The editor needs a full screen. In telnet, first type: screen";
        case NeedsFile: return "Here the editor needs a file: warren edit FILE";
        case NoSuchDraft: return "You have no draft {quoted}.";
        case DraftOpenElsewhere: return "That draft has been opened on another of your devices.";
        case PublishingOff: return "This server keeps no drafts, and its host does not allow publishing.";
        case PublishingAsGuest: return "To keep drafts and publish them, first claim a name or log in.";
        case BadGameName: return "A game's name is 1 to {number} of the letters a to z, digits, - and _.";
        case GameNameTaken: return "One of this server's own games is called {first}. Try another name.";
        case OwnGameName: return "Another game of yours is {first}. Try another name, or withdraw that one.";
        case TooLarge: return "That is too large: on a server, a game has at most {number} {first}.";
        case TooManyDrafts:
            return "You have {number} drafts, which is the limit. Discard one to keep another.";
        case TooManyPublished:
            return "You have published {number} games, which is the limit. Withdraw one first.";
        case PublishingTooOften: return "Your address is publishing too often. Try again in {seconds}.";
        case NoSpaceToPublish: return "This server has no more space for players' games. Tell its host.";
        case NothingUploaded:
            return "There is nothing to publish. Use the editor's menu, or: warren publish FILE";
        case BadUpload: return "That is no game: {first}";
        case CannotBeWon: return "{level} cannot be won, so nothing was published. The editor shows why.";
        case NotProven: return "{level} is too hard for the solver. Win it yourself, and then publish.";
        case KeptAsDraft:
            return "{level} is too hard for the solver. It is kept as your draft {first}: win it in the "
                   "server's editor, and publish from there.";
        case IsDailyPuzzle: return "That is one of the daily puzzles. Make it your own first.";
        case NotPublished: return "No game is published as {quoted}. It may have been withdrawn.";
        case NotAuthor: return "You have published no game called {quoted}.";

        case TooManyRooms:
            return "This server has no room free (its limit is {number}). Join one, or try again later.";
        case NoSuchRoom: return "There is no room {quoted}. Check the code.";
        case NoSuchToken: return "No seat is kept for that token. Its game may be over.";
        case NoLongerSaved: return "That game is no longer saved.";
        case OpenElsewhere: return "That game is open in another terminal.";
        case SoloRoom: return "That is a solo game.";
        case RoomStarted: return "That game has started.";
        case RoomFull: return "Every seat is taken.";
        case DiedHere: return "You died in this game.";
        case UsedUpKeys: return "You have used up your keys in this game.";
        case RunTooLong: return "That game has gone on too long for anyone new.";
        case SeatKeptFor: return "A seat there is kept for {first}. Resume it, or choose another name.";
        case Kicked: return "The host has sent you out of that room.";
        case RoomLocked: return "That room is locked. Ask its host to type: admit {first}";
        case NeedsAdmitting: return "Someone at your address was kicked. Ask the host to type: admit {first}";
        case KickingHost: return "You only stand in for {first}, who is the host again on coming back.";
        case NotHost: return "Only the host, {first}, can do that.";
        case NoSuchPlayer: return "No player here is called {quoted}.";
        case KickingYourself: return "That is you. To go, use 'leave'.";

        case AlreadyStarted: return "The game has started.";
        case TooFewPlayers: return "This needs two players. Wait for a friend, or add a computer player.";
        case BoardTooSmall: return "This board has room for only {players}.";
        case NotUnderWay: return "No game is under way.";
        case StillPlaying: return "You can follow others once your own game is over.";
        case GameOver: return "The game is over.";
        case NothingToUndo: return "There is nothing to undo.";

        case NoSuchRun: return "There is no finished run {quoted}. 'runs' and 'top GAME' list some.";
        case RunHidden: return "Runs of today's puzzle stay hidden until tomorrow (UTC).";
        case NoGhost: return "That game has no ghost yet. Win it without help, and it will.";
        case NotSoloRun: return "That run had several players. This needs a solo run.";
        case NothingToReview: return "There is nothing to review yet. Finish a solo game first.";
        case ReviewIsHint: return "After a review, no later run of yours in today's puzzle is ranked.";
        case ReplayOver: return "The game is over at this point. Step back first.";
        case ImpossibleMode: return "That run is damaged: its game cannot be played that way.";
        case ImpossibleEvent: return "That run is damaged: its event {number} could not have happened.";

        case NothingSaved:
            return "Nothing is saved here. That needs a server, or local play on a full screen.";
        case StoreFailing: return "Warren cannot save or load games just now ({first}).";
        case StoreDamaged:
            return "The server's saved data is damaged there, so that cannot be loaded or saved. Tell its "
                   "host.";
        case DamagedRecord: return "That saved game is damaged: it has {first}.";
        case OtherRules: return "That was saved under the rules of another version of Warren.";
        case MissingRun: return "That saved game is damaged: its run is missing.";
        case MissingLevels: return "That saved game is damaged: its levels are missing, or have changed.";
        case UnreadableGame: return "That saved game cannot be loaded: {first}";
    }
    return "";
}

}  // namespace

std::string problemOf(const Refusal& refusal) {
    std::vector<std::string> texts = refusal.texts();
    const long long number = refusal.number();
    if (refusal.reason() == Reason::WrongPlace) {
        texts.emplace_back(nameOf(static_cast<app::Scope>(number)));
    }
    texts.resize(3);
    return fmt::format(fmt::runtime(formatOf(refusal.reason())), fmt::arg("first", texts[0]),
                       fmt::arg("quoted", quote(texts[0])), fmt::arg("second", texts[1]),
                       fmt::arg("third", texts[2]),
                       fmt::arg("until", texts[1].empty() ? "" : " until " + texts[1] + " UTC"),
                       fmt::arg("number", number), fmt::arg("seconds", counted(number, "second")),
                       fmt::arg("level", number == 0 ? "The game" : fmt::format("Level {}", number)),
                       fmt::arg("players", counted(number, "player")));
}

std::string roomToWatchAfter(const Refusal& refusal) {
    switch (refusal.reason()) {
        case Reason::SoloRoom:
        case Reason::RoomStarted:
        case Reason::RoomFull:
        case Reason::UsedUpKeys:
        case Reason::RunTooLong:
        case Reason::DiedHere: return refusal.texts().empty() ? "" : refusal.texts().front();
        default: return "";
    }
}

std::string describe(const Refusal& refusal) {
    if (refusal.reason() == Reason::NoSuchGame || refusal.reason() == Reason::AmbiguousGame) {
        return problemOf(refusal) + " Type 'games' in the lobby to list them.";
    }
    const std::string room = roomToWatchAfter(refusal);
    return problemOf(refusal) + (room.empty() ? "" : " To watch it: watch " + room);
}

CloseReason closeReasonOf(const Refusal& refusal) {
    return refusal.reason() == Reason::StoreFailing ? CloseReason::Stopping : CloseReason::Refused;
}

std::string_view nameOf(app::Scope scope) {
    constexpr std::array<std::string_view, 9> kNames{"Warren",
                                                     "the lobby: leave this room first",
                                                     "a game or a room",
                                                     "a solo game",
                                                     "a room that you host",
                                                     "a room with others",
                                                     "a replay",
                                                     "the lobby: leave this room first",
                                                     "the editor"};
    return kNames.at(static_cast<std::size_t>(scope));
}

}  // namespace warren::ui
