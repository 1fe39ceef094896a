// All that a visitor can ask for, apart from a game's own keys. Texts are as the visitor gave them.

#pragma once

#include <optional>
#include <string>
#include <variant>

#include "server/game/shared_world.hpp"
#include "server/match/mode.hpp"
#include "server/storage/authoring.hpp"

namespace warren::app {

/// Where a visitor must be.
enum class Scope : std::uint8_t {
    Anywhere,
    /// In the lobby, or watching a room.
    Unseated,
    /// In a room, a replay or the editor.
    InRoom,
    Solo,
    /// Seated in a room for several.
    Table,
    /// At a table, watching a room, or in a replay.
    Company,
    Replay,
    /// As `Unseated`, or at the end of a solo game.
    BetweenGames,
    Editor,
};

/// What a server must have for a command to be worth offering in help and menus.
enum class Needs : std::uint8_t { Nothing, Others, Store, LocalStore, Accounts, Publishing };

/// Which of its address's budgets a command waits for. `Seat` is for changing who sits in a room, which is
/// both stored and told to the others.
enum class Spends : std::uint8_t { Nothing, Storage, Seat, Replays };

struct Availability {
    Scope scope = Scope::Anywhere;
    Needs needs = Needs::Nothing;
    Spends spends = Spends::Nothing;
};

// lobby.hpp
struct ListGames {
    static constexpr Availability kAvailable{Scope::Unseated};
};
struct ListRooms {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Others};
};
struct OpenRoom {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Nothing, Spends::Storage};
    std::string game;
    match::Mode mode = match::Mode::Solo;
    bool isPrivate = false;
};
struct PlayDaily {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Nothing, Spends::Storage};
};
struct EnterRoom {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Others, Spends::Seat};
    std::string code;
    bool onlyWatches = false;
};
struct Resume {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Others, Spends::Seat};
    std::string token;
};
struct ListSaved {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::LocalStore};
};
struct ContinueSaved {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::LocalStore};
    std::string code;
};

// quick_play.hpp

struct PlayNow {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Others, Spends::Seat};
};

// hosting.hpp

/// Opens a room, seats computer players, and starts.
struct HostWithBots {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Nothing, Spends::Seat};
    OpenRoom room;
    std::size_t bots = 1;
    game::Skill skill = game::Skill::Easy;
};

struct StartGame {
    static constexpr Availability kAvailable{Scope::Table, Needs::Nothing, Spends::Seat};
};
struct AddBot {
    static constexpr Availability kAvailable{Scope::Table, Needs::Nothing, Spends::Seat};
    game::Skill skill = game::Skill::Easy;
};
struct Kick {
    static constexpr Availability kAvailable{Scope::Table, Needs::Nothing, Spends::Seat};
    /// Or a seat's digit.
    std::string name;
};
struct ChooseGame {
    static constexpr Availability kAvailable{Scope::Table, Needs::Nothing, Spends::Seat};
    std::string game;
    /// Nothing to keep the room's.
    std::optional<match::Mode> mode = std::nullopt;
};

struct LockRoom {
    static constexpr Availability kAvailable{Scope::Table, Needs::Others, Spends::Seat};
    bool isLocked = true;
};

struct Admit {
    static constexpr Availability kAvailable{Scope::Table, Needs::Others, Spends::Seat};
    std::string name;
};

// playing.hpp

struct Follow {
    static constexpr Availability kAvailable{Scope::Company};
    /// Or a seat's digit.
    std::string name;
};
struct Undo {
    static constexpr Availability kAvailable{Scope::Solo};
};
struct Restart {
    static constexpr Availability kAvailable{Scope::Solo, Needs::Nothing, Spends::Storage};
    bool onlyLevel = false;
};
struct Leave {
    static constexpr Availability kAvailable{Scope::InRoom};
};
struct Quit {
    static constexpr Availability kAvailable{};
};

// hints.hpp
struct AskHint {
    static constexpr Availability kAvailable{Scope::Solo};
};

// chat.hpp
struct Rename {
    static constexpr Availability kAvailable{};
    /// Empty to be told the present one.
    std::string name;
};
struct ListPeople {
    static constexpr Availability kAvailable{};
};
struct Say {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Others};
    std::string text;
};
struct Mute {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Others};
    std::string name;
    bool isMuted = true;
};

// logins.hpp

struct ClaimName {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Accounts, Spends::Storage};
    /// Empty for the present one.
    std::string name;
};

struct LogIn {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Accounts, Spends::Storage};
    /// Or a link's code.
    std::string key;
};

struct LogOut {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Accounts, Spends::Storage};
};

struct LinkDevice {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Accounts};
};

struct ListKeys {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Accounts};
};

struct RevokeKey {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Accounts, Spends::Storage};
    long long number = 0;
};

// history.hpp
struct ListScores {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Store};
    std::string game;
    /// For a reader who cannot be shown the par later.
    bool waitsForPar = false;
};
struct RaceGhost {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Store, Spends::Seat};
    /// A game's name, to race its best run, or a run's code.
    std::string game;
};
struct ListRuns {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Store};
    int most = 20;
};
struct WatchRun {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Store, Spends::Replays};
    std::string run;
};
struct ExportRun {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Store, Spends::Replays};
    std::string run;
};
struct Seek {
    static constexpr Availability kAvailable{Scope::Replay, Needs::Nothing, Spends::Replays};
    /// Backwards if negative. The replay pauses there.
    long long steps = 0;
};
struct PlayOn {
    static constexpr Availability kAvailable{Scope::Replay};
};
struct SetSpeed {
    static constexpr Availability kAvailable{Scope::Replay};
    double factor = 1;
};
struct TakeOver {
    static constexpr Availability kAvailable{Scope::Replay, Needs::Nothing, Spends::Storage};
};

// progress_reports.hpp

struct ListProgress {
    static constexpr Availability kAvailable{Scope::BetweenGames};
    /// For a reader who cannot be shown the marks for par later.
    bool waitsForPar = false;
};

// training.hpp

struct PlayLadder {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Nothing, Spends::Storage};
    bool isPrivate = false;
};
struct Practise {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Nothing, Spends::Storage};
    std::string game;
    /// From 1.
    long long level = 1;
    bool isPrivate = false;
};

// reviews.hpp

struct ReviewRun {
    static constexpr Availability kAvailable{Scope::BetweenGames, Needs::Nothing, Spends::Replays};
    /// Empty for their own last one.
    std::string run;
    /// It is then refused with `ReviewIsHint`, if it would be their first help with today's puzzle.
    bool asksFirst = false;
};

// drafts.hpp

struct Edit {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Others, Spends::Replays};
    /// A kind of game for a new one, a draft's code, or a game to copy. Empty for the first kind.
    std::string what;
};

struct TestDraft {
    static constexpr Availability kAvailable{Scope::Editor, Needs::Nothing, Spends::Replays};
    std::size_t bots = 0;
};

struct ListDrafts {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Publishing};
};

struct DiscardDraft {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Publishing, Spends::Storage};
    std::string code;
};

// publishing.hpp

/// Adds to one of the files that the next `Publish` takes.
struct Upload {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Publishing};
    std::string path;
    std::string text;
};

/// For the editor's draft, or else for what has been uploaded.
struct Publish {
    static constexpr Availability kAvailable{Scope::Anywhere, Needs::Publishing, Spends::Storage};
    std::string name;
    /// Without it, a new game is listed, and a new version is as the last one was.
    std::optional<bool> isListed;
};

struct Unpublish {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Publishing, Spends::Storage};
    /// Its whole name, or the last part.
    std::string game;
};

struct ListPublished {
    static constexpr Availability kAvailable{Scope::Unseated, Needs::Publishing};
    storage::PublishedPage::Order order = storage::PublishedPage::Order::Newest;
    /// From 1.
    long long page = 1;
};

using Command =
    std::variant<ListGames, ListRooms, OpenRoom, PlayDaily, EnterRoom, Resume, ListSaved, ContinueSaved,
                 PlayNow, StartGame, AddBot, Kick, ChooseGame, LockRoom, Admit, Follow, Undo, Restart, Leave,
                 Quit, AskHint, Rename, ListPeople, Say, Mute, ClaimName, LogIn, LogOut, LinkDevice, ListKeys,
                 RevokeKey, ListScores, RaceGhost, ListRuns, WatchRun, ExportRun, Seek, PlayOn, SetSpeed,
                 TakeOver, ListProgress, PlayLadder, Practise, ReviewRun, HostWithBots, Edit, TestDraft,
                 ListDrafts, DiscardDraft, Upload, Publish, Unpublish, ListPublished>;

}  // namespace warren::app
