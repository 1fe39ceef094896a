#include "server/ui/json/messages.hpp"

namespace warren::ui::json {
namespace {

// They are spelt out, so that renaming a reason cannot change its code.
std::string_view codeOf(Reason reason) {
    using enum Reason;
    switch (reason) {
        case ServerFull: return "server_full";
        case TooManyConnections: return "too_many_connections";
        case WrongPassword: return "wrong_password";
        case AddressBanned: return "address_banned";
        case NameBanned: return "name_banned";
        case KickedByOperator: return "kicked_by_operator";
        case ConnectingTooOften: return "connecting_too_often";
        case TooManyPasswords: return "too_many_passwords";
        case TooManyGuesses: return "too_many_guesses";
        case TooManyClaims: return "too_many_claims";
        case TooManyHints: return "too_many_hints";
        case TalkingTooFast: return "talking_too_fast";
        case AddressTalksTooMuch: return "address_talks_too_much";
        case WrongPlace: return "wrong_place";
        case OnlyLocal: return "only_local";
        case OnlyOnServer: return "only_on_server";
        case InternalError: return "internal_error";
        case NameNotOneWord: return "name_not_one_word";
        case NameLength: return "name_length";
        case NameTaken: return "name_taken";
        case NameClaimed: return "name_claimed";
        case NameReserved: return "name_reserved";
        case NameIsAddress: return "name_is_address";
        case NoSuchPerson: return "no_such_person";
        case MutingYourself: return "muting_yourself";
        case TooManyMuted: return "too_many_muted";
        case MessageTooLong: return "message_too_long";
        case LoggedIn: return "logged_in";
        case NotLoggedIn: return "not_logged_in";
        case KeyNotShown: return "key_not_shown";
        case OnlySshKey: return "only_ssh_key";
        case AlreadyClaimed: return "already_claimed";
        case ClaimingGuestName: return "claiming_guest_name";
        case WrongLogin: return "wrong_login";
        case TooManyKeys: return "too_many_keys";
        case NoSuchKey: return "no_such_key";
        case SeatedElsewhere: return "seated_elsewhere";
        case NotClaimed: return "not_claimed";
        case NoSuchBan: return "no_such_ban";
        case NothingToForget: return "nothing_to_forget";
        case NoSuchGame: return "no_such_game";
        case AmbiguousGame: return "ambiguous_game";
        case NoSuchMode: return "no_such_mode";
        case NoSolver: return "no_solver";
        case NoSuchPuzzle: return "no_such_puzzle";
        case PuzzleNotMade: return "puzzle_not_made";
        case NoVersusGame: return "no_versus_game";
        case NoLevels: return "no_levels";
        case NoSuchLevel: return "no_such_level";
        case LevelNotReached: return "level_not_reached";
        case CannotEdit: return "cannot_edit";
        case NeedsScreen: return "needs_screen";
        case NeedsFile: return "needs_file";
        case NoSuchDraft: return "no_such_draft";
        case DraftOpenElsewhere: return "draft_open_elsewhere";
        case PublishingOff: return "publishing_off";
        case PublishingAsGuest: return "publishing_as_guest";
        case BadGameName: return "bad_game_name";
        case OwnGameName:
        case GameNameTaken: return "game_name_taken";
        case TooLarge: return "too_large";
        case TooManyDrafts: return "too_many_drafts";
        case TooManyPublished: return "too_many_published";
        case PublishingTooOften: return "publishing_too_often";
        case NoSpaceToPublish: return "no_space_to_publish";
        case NothingUploaded: return "nothing_uploaded";
        case BadUpload: return "bad_upload";
        case CannotBeWon: return "cannot_be_won";
        case NotProven: return "not_proven";
        case KeptAsDraft: return "kept_as_draft";
        case IsDailyPuzzle: return "is_daily_puzzle";
        case NotPublished: return "not_published";
        case NotAuthor: return "not_author";
        case TooManyRooms: return "too_many_rooms";
        case NoSuchRoom: return "no_such_room";
        case NoSuchToken: return "no_such_token";
        case NoLongerSaved: return "no_longer_saved";
        case OpenElsewhere: return "open_elsewhere";
        case SoloRoom: return "solo_room";
        case RoomStarted: return "room_started";
        case RoomFull: return "room_full";
        case DiedHere: return "died_here";
        case UsedUpKeys: return "used_up_keys";
        case RunTooLong: return "run_too_long";
        case SeatKeptFor: return "seat_kept_for";
        case Kicked: return "kicked";
        case RoomLocked: return "room_locked";
        case NeedsAdmitting: return "needs_admitting";
        case KickingHost: return "kicking_host";
        case NotHost: return "not_host";
        case NoSuchPlayer: return "no_such_player";
        case KickingYourself: return "kicking_yourself";
        case AlreadyStarted: return "already_started";
        case TooFewPlayers: return "too_few_players";
        case BoardTooSmall: return "board_too_small";
        case NotUnderWay: return "not_playing";
        case StillPlaying: return "still_playing";
        case GameOver: return "game_over";
        case NothingToUndo: return "nothing_to_undo";
        case NoSuchRun: return "no_such_run";
        case RunHidden: return "run_hidden";
        case NoGhost: return "no_ghost";
        case NotSoloRun: return "not_solo_run";
        case NothingToReview: return "nothing_to_review";
        case ReviewIsHint: return "review_is_hint";
        case ReplayOver: return "replay_over";
        case ImpossibleMode: return "impossible_mode";
        case ImpossibleEvent: return "impossible_event";
        case NothingSaved: return "nothing_saved";
        case StoreFailing: return "store_failing";
        case StoreDamaged: return "store_damaged";
        case DamagedRecord: return "damaged_record";
        case OtherRules: return "other_rules";
        case MissingRun: return "missing_run";
        case MissingLevels: return "missing_levels";
        case UnreadableGame: return "unreadable_game";
    }
    return "internal_error";
}

}  // namespace

Error errorOf(const Refusal& refusal) {
    return {codeOf(refusal.reason()), describe(refusal)};
}

Error errorOf(const ParseError& error) {
    return {wordFor(error.kind(), {"bad_arguments", "unknown_command", "wrong_place"}), error.what()};
}

}  // namespace warren::ui::json
