#include "server/session/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/text.hpp"
#include "server/session/help.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

enum class Where : std::uint8_t { Lobby, Game, Anywhere };

struct Command {
    std::string_view word;
    std::string_view arguments;
    std::string_view purpose;
    Where where;
    std::string (*run)(Session& session, std::string_view arguments);

    [[nodiscard]] bool worksFor(const Session& session) const {
        return where == Where::Anywhere || (where == Where::Game) == (session.room() != nullptr);
    }
};

std::string help(Session& session, std::string_view arguments);

std::string games(Session& session, std::string_view /*arguments*/) {
    const std::vector<std::string> table = session.hub().catalogue().table();
    return table.empty() ? "This server has no games.\n" : "  " + join(table, "\n  ") + "\n";
}

std::string name(Session& session, std::string_view wanted) {
    if (!wanted.empty()) {
        session.rename(wanted);
    }
    return fmt::format("You are {}.\n", session.name());
}

std::string play(Session& session, std::string_view gameName) {
    if (gameName.empty()) {
        throw Refusal{"Which game? Type 'games' to list them, then 'play GAME'."};
    }
    session.play(gameName);
    return "";
}

std::string leave(Session& session, std::string_view /*arguments*/) {
    session.leave();
    return "";
}

std::string quit(Session& session, std::string_view /*arguments*/) {
    session.quit();
    return "";
}

// No word is a single letter, so that keys left over from a game do nothing.
constexpr std::array kCommands{
    Command{"games", "", "list the games", Where::Lobby, games},
    Command{"play", "GAME", "play a game", Where::Lobby, play},
    Command{"name", "NAME", "choose your name", Where::Anywhere, name},
    Command{"leave", "", "leave this game", Where::Game, leave},
    Command{"help", "", "show this list", Where::Anywhere, help},
    Command{"quit", "", "disconnect", Where::Anywhere, quit},
};

std::string help(Session& session, std::string_view /*arguments*/) {
    std::string text;
    if (const Room* room = session.room()) {
        for (const Line& line : helpFor(room->game())) {
            text += plainText(line) + '\n';
        }
        text += '\n';
    }
    for (const Command& command : kCommands) {
        if (command.worksFor(session)) {
            const std::string usage =
                fmt::format("{}{} {}", session.room() != nullptr ? "/" : "", command.word, command.arguments);
            text += fmt::format("  {:14}{}\n", usage, command.purpose);
        }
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
    const bool inGame = session.room() != nullptr;
    if (command == nullptr) {
        throw Refusal{fmt::format("There is no command {}. Type '{}help' to list them.", quote(word),
                                  inGame ? "/" : "")};
    }
    if (!command->worksFor(session)) {
        throw Refusal{fmt::format("'{}' works only in {}.", command->word, inGame ? "the lobby" : "a game")};
    }
    return command->run(session, line);
}

bool isCommand(std::string_view word) {
    return commandNamed(word) != nullptr;
}

}  // namespace warren::session
