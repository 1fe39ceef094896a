#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "server/session/commands/handlers.hpp"
#include "server/session/refusal.hpp"
#include "server/session/room_text.hpp"
#include "server/session/scores.hpp"

namespace warren::session::handlers {
namespace {

constexpr std::size_t kMostRoomsListed = 100;
constexpr std::chrono::seconds kCostOfWrongGuess{3};

// A game's name may hold spaces, so the other arguments are taken from the end.
bool takeLastWord(std::string_view& text, std::string_view word) {
    const std::size_t space = text.rfind(' ');
    if (space == std::string_view::npos || lowered(text.substr(space + 1)) != word) {
        return false;
    }
    text = trim(text.substr(0, space));
    return true;
}

void openRoom(Session& session, const game::NamedGame& game, Mode mode, bool isPrivate) {
    const std::shared_ptr<Room> room = session.hub().rooms().open({game, mode, isPrivate, dayOfPuzzle(game)});
    room->seat(session);
    if (mode == Mode::Solo) {
        room->start();
    }
}

// Once an address has guessed too often, it learns nothing from a right guess either.
std::shared_ptr<Room> guessed(Session& session, std::shared_ptr<Room> room, const std::string& ifWrong) {
    Throttle& guesses = session.hub().throttles().guesses;
    guesses.check(session.origin().address, session.hub().now(), "Too many wrong codes or tokens.");
    if (!room) {
        guesses.charge(session.origin().address, session.hub().now(), kCostOfWrongGuess);
        throw Refusal{ifWrong};
    }
    return room;
}

std::shared_ptr<Room> roomWithCode(Session& session, std::string_view code) {
    std::shared_ptr<Room> room = session.hub().rooms().withCode(code);
    if (room && !room->isPrivate()) {
        return room;
    }
    return guessed(session, room, fmt::format("There is no room {}. Check the code.", quote(code)));
}

}  // namespace

std::string games(Session& session, std::string_view /*arguments*/) {
    const std::vector<std::string> table = session.hub().catalogue().table();
    return table.empty() ? "This server has no games.\n" : "  " + warren::join(table, "\n  ") + "\n";
}

std::string rooms(Session& session, std::string_view /*arguments*/) {
    std::string text;
    for (const Room* room : session.hub().rooms().listed(kMostRoomsListed)) {
        text += fmt::format("  {}\n", listingOf(*room));
    }
    return text.empty() ? "No rooms are open. To open one: host GAME coop|versus|race\n" : text;
}

std::string play(Session& session, std::string_view arguments) {
    const std::vector<game::NamedGame>& all = session.hub().catalogue().games();
    const bool isWholeName = std::ranges::find(all, arguments, &game::NamedGame::name) != all.end();
    const bool isPrivate = !isWholeName && takeLastWord(arguments, "private");
    openRoom(session, gameCalled(session.hub(), arguments), Mode::Solo, isPrivate);
    return "";
}

std::string host(Session& session, std::string_view arguments) {
    const bool isPrivate = takeLastWord(arguments, "private");
    const auto* mode = std::ranges::find_if(
        kSharedModes, [&](Mode known) { return takeLastWord(arguments, nameOf(known)); });
    if (mode == kSharedModes.end()) {
        throw Refusal{"Which game, and which mode? Type: host GAME coop|versus|race [private]"};
    }
    const game::NamedGame game = gameCalled(session.hub(), arguments);
    if (!canBePlayedAs(*game.game, *mode)) {
        throw Refusal{fmt::format("There is no {} mode for {}. Choose another mode, or another game.",
                                  nameOf(*mode), game.game->description().kind)};
    }
    openRoom(session, game, *mode, isPrivate);
    return "";
}

std::string join(Session& session, std::string_view arguments) {
    roomWithCode(session, arguments)->seat(session);
    return "";
}

std::string watch(Session& session, std::string_view arguments) {
    roomWithCode(session, arguments)->watch(session);
    return "";
}

std::string resume(Session& session, std::string_view arguments) {
    guessed(session, session.hub().rooms().withToken(arguments),
            "No seat is kept for that token. Its game may be over.")
        ->resume(session, arguments);
    return "";
}

}  // namespace warren::session::handlers
