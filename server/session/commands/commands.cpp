#include "server/session/commands/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "server/session/commands/handlers.hpp"
#include "server/session/help.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

/// A set of the places where a visitor can be, and how to name it.
struct Where {
    bool lobby = false;
    bool solo = false;
    bool seated = false;
    bool watching = false;
    bool replaying = false;
    std::string_view name;

    [[nodiscard]] bool holds(const Session& session) const {
        if (session.replay() != nullptr) {
            return replaying;
        }
        if (!session.seat()) {
            return session.room() == nullptr ? lobby : watching;
        }
        return session.solo() != nullptr ? solo : seated;
    }
};

constexpr Where kAnywhere{true, true, true, true, true, ""};
constexpr Where kUnseated{true, false, false, true, false, "the lobby: leave this room first"};
constexpr Where kInRoom{false, true, true, true, true, "a game or a room"};
constexpr Where kInSolo{false, true, false, false, false, "a solo game"};
constexpr Where kAtTable{false, false, true, false, false, "a room that you host"};
constexpr Where kInCompany{false, false, true, true, true, "a room with others"};
constexpr Where kInReplay{false, false, false, false, true, "a replay"};

struct Command {
    std::string_view word;
    /// In brackets if they may be left out.
    std::string_view arguments;
    /// Empty for one that only the local menu uses.
    std::string_view purpose;
    const Where* where;
    /// Null for those that a dialect takes before they get here.
    handlers::Handler* run;
    bool needsOthers = false;
};

handlers::Handler help;

// No word is a single letter, so that keys left over from a game do nothing.
constexpr std::array kCommands{
    Command{"games", "", "list the games", &kUnseated, handlers::games},
    Command{"play", "GAME [private]", "play alone", &kUnseated, handlers::play},
    Command{"host", "GAME coop|versus|race [private]", "open a room for 2 to 8", &kUnseated, handlers::host},
    Command{"rooms", "", "list the rooms", &kUnseated, handlers::rooms, true},
    Command{"join", "CODE", "take a seat in a room", &kUnseated, handlers::join, true},
    Command{"watch", "CODE", "watch a room", &kUnseated, handlers::watch, true},
    Command{"resume", "TOKEN", "take your seat back", &kUnseated, handlers::resume, true},
    Command{"daily", "", "play today's puzzle", &kUnseated, handlers::daily, true},
    Command{"top", "GAME", "show its scores; 'top daily' too", &kUnseated, handlers::top, true},
    Command{"ghost", "GAME", "race against its best run", &kUnseated, handlers::ghost, true},
    Command{"runs", "", "list the latest finished runs", &kUnseated, handlers::runs, true},
    Command{"replay", "RUN", "watch one", &kUnseated, handlers::replay, true},
    Command{"export", "RUN", "print one as a file", &kUnseated, handlers::exportRun, true},
    Command{"continue", "CODE", "", &kUnseated, handlers::carryOn},
    Command{"pause", "", "stop here", &kInReplay, handlers::pause},
    Command{"go", "", "play on", &kInReplay, handlers::go},
    Command{"next", "[STEPS]", "step forwards", &kInReplay, handlers::next},
    Command{"back", "[STEPS]", "step backwards", &kInReplay, handlers::back},
    Command{"speed", "FACTOR", "from 0.25 to 32", &kInReplay, handlers::speed},
    Command{"takeover", "", "play on from here, unranked", &kInReplay, handlers::takeover},
    Command{"start", "", "start the game, or a rematch", &kAtTable, handlers::start},
    Command{"bot", "[easy|hard]", "seat a computer player", &kAtTable, handlers::bot},
    Command{"kick", "NAME", "send someone out", &kAtTable, handlers::kick},
    Command{"follow", "NAME", "see that player's view", &kInCompany, handlers::follow},
    Command{"hint", "", "the next step of a best route", &kInSolo, handlers::hint},
    Command{"undo", "", "take back your last key", &kInSolo, handlers::undo},
    Command{"retry", "", "start this level again", &kInSolo, handlers::retry},
    Command{"restart", "", "start the whole game again", &kInSolo, handlers::restart},
    Command{"leave", "", "go back to the lobby", &kInRoom, handlers::leave},
    Command{"name", "[NAME]", "choose your name", &kAnywhere, handlers::name},
    Command{"who", "", "list who is here", &kAnywhere, handlers::who},
    Command{"say", "TEXT", "talk to them", &kAnywhere, handlers::say, true},
    Command{"mute", "NAME", "stop hearing someone", &kAnywhere, handlers::mute, true},
    Command{"unmute", "NAME", "hear them again", &kAnywhere, handlers::unmute, true},
    Command{"screen", "", "go full-screen, in telnet", &kAnywhere, nullptr, true},
    Command{"help", "", "show this list", &kAnywhere, help},
    Command{"quit", "", "disconnect", &kAnywhere, handlers::quit},
};

std::string_view slashFor(const Session& session) {
    return session.isPlaying() ? "/" : "";
}

std::string usageOf(const Command& command, const Session& session) {
    return std::string{trim(fmt::format("{}{} {}", slashFor(session), command.word, command.arguments))};
}

std::string help(Session& session, std::string_view /*arguments*/) {
    std::vector<std::pair<std::string, std::string_view>> rows;
    std::size_t width = 0;
    for (const Command& command : kCommands) {
        if (!command.purpose.empty() && command.where->holds(session) &&
            (session.hub().isOnline() || !command.needsOthers)) {
            width =
                std::max(width, rows.emplace_back(usageOf(command, session), command.purpose).first.size());
        }
    }
    std::string text = session.isPlaying() ? plainText(helpFor(session.room()->game())) + '\n' : "";
    for (const auto& [usage, purpose] : rows) {
        text += fmt::format("  {:{}}  {}\n", usage, width, purpose);
    }
    return text;
}

const Command* commandNamed(std::string_view word) {
    const auto* found = std::ranges::find(kCommands, lowered(word), &Command::word);
    return found == kCommands.end() ? nullptr : found;
}

}  // namespace

std::string runCommand(Session& session, std::string_view line) {
    const std::string_view word = takeWord(line);
    const Command* command = commandNamed(word);
    if (command == nullptr) {
        throw Refusal{fmt::format("There is no command {}. Type '{}help' to list them.", quote(word),
                                  slashFor(session))};
    }
    if (command->run == nullptr) {
        throw Refusal{"That is for telnet and netcat. For a full screen here, run warren without --print."};
    }
    if (!command->where->holds(session)) {
        throw Refusal{fmt::format("'{}' works only in {}.", command->word, command->where->name)};
    }
    if (line.empty() && !command->arguments.empty() && !command->arguments.starts_with('[')) {
        throw Refusal{fmt::format("Something is missing. Type: {}", usageOf(*command, session))};
    }
    return command->run(session, line);
}

bool isCommand(std::string_view word) {
    return commandNamed(word) != nullptr;
}

}  // namespace warren::session
