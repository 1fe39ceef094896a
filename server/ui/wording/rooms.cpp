#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

const std::string& hostOf(const Room& room) {
    return room.seating().at(room.seating().host()).name;
}

std::string describeChange(const rooms::SeatChanged& change) {
    using enum rooms::SeatChanged::Kind;
    switch (change.kind) {
        case Taken: return fmt::format("{} takes seat {}.", change.name, match::digitOf(change.seat));
        case Resumed: return change.name + " is back.";
        case Renamed: return fmt::format("{} is now called {}.", change.formerName, change.name);
        case MadeHost: return change.name + " is now the host.";
        case Dropped: return change.name + " has lost the connection. The seat is kept.";
        case Left: return change.name + " has left.";
        case Kicked: return change.name + " was sent out by the host.";
        case Expired: return change.name + " did not come back.";
        case OutOfKeys:
            return fmt::format("{} has used up a seat's {} keys, and is out.", change.name,
                               match::Run::kMostKeys);
    }
    return "";
}

std::string_view describeBudget(app::Slowed::Budget budget) {
    using enum app::Slowed::Budget;
    switch (budget) {
        case Storage: return "Your address has saved a lot in a short time, so it is being slowed down.";
        case Lines: return "Your address has sent others a lot of lines, so it is being slowed down.";
        case OwnLines: return "You have sent the room a lot of news, so you are being slowed down.";
        case Replays: return "Your address has replayed a lot, so it is being slowed down.";
        case Solver: return "Your address has had a lot of the solver's time, so it is being slowed down.";
        case Bots: return "The host's address has had a lot of computer players' time, so they think slowly.";
    }
    return "";
}

}  // namespace

std::string headingOf(const Room& room) {
    return fmt::format("Room {}{}: {}, {}", room.code(), room.setup().isUnlisted() ? " (private)" : "",
                       room.rules().name, room.setup().game.name);
}

std::vector<Line> invitationTo(const Room& room, const app::Origin& origin) {
    return {
        {{"Friends type:  "},
         {fmt::format("warren connect {} --join {}", warren::describe(origin.server), room.code()),
          Style::Bold}},
        {{"          or:  "},
         {fmt::format("telnet {} {}", origin.server.host, origin.server.port), Style::Bold},
         {"  (or nc), then  "},
         {"join " + room.code(), Style::Bold}},
    };
}

std::vector<Line> rosterOf(const Room& room, const players::Players& players, int width) {
    constexpr std::size_t kMostWatchersNamed = 4;
    std::vector<std::pair<Seat, std::string>> seats;
    for (const rooms::Occupant& occupant : room.seating().occupants()) {
        const bool hosts = occupant.seat == room.seating().host() && !room.rules().isForOne();
        seats.emplace_back(occupant.seat,
                           occupant.name + (hosts ? " (host)" : "") + (occupant.isAway() ? " (away)" : ""));
    }
    std::vector<Line> lines;
    addSeats(lines, seats, width);

    const std::vector<players::PlayerId>& watchers = room.seating().watchers();
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(watchers.size(), kMostWatchersNamed); ++i) {
        names.push_back(players.all().at(watchers[i]).name);
    }
    if (const std::size_t more = watchers.size() - names.size(); !names.empty()) {
        lines.push_back(
            lineOf("Watching: " + join(names, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "")));
    }
    return lines;
}

std::string listingOf(const Room& room) {
    return fmt::format("{}  {:6}  {}/{}  {:7}  {}  {}", room.code(), room.rules().name,
                       room.seating().occupants().size(), room.rules().seats,
                       room.isUnderWay() ? "playing" : "waiting", padded(hostOf(room), players::kLongestName),
                       room.setup().game.name);
}

std::string wayBackOf(const app::Session& session) {
    return fmt::format("Room {}. To come back to it: resume {}", session.room()->code(), session.token());
}

std::string waitingForHost(const Room& room) {
    return fmt::format("Waiting for {} to start {}.", hostOf(room),
                       room.run() != nullptr ? "a rematch" : "the game");
}

std::string recapOf(const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    const match::SoloMatch* solo = room.run()->solo();
    if (room.isUnderWay() || !visitor.app().has(app::Needs::Store) || (solo != nullptr && !solo->isWon())) {
        return "";
    }
    std::vector<std::string> sentences;
    if (solo != nullptr && solo->wasAssisted()) {
        sentences.emplace_back("Unranked, since it had help.");
    } else if (const std::optional<match::Rank>& rank = room.rank()) {
        sentences.push_back(fmt::format("{} is {} of {}.", rank->isNamesBest ? "That" : "Your earlier best",
                                        ordinal(rank->place), rank->among));
    }
    if (!room.setup().isUnlisted()) {
        sentences.push_back("To watch it: replay " + room.run()->id());
    }
    return join(sentences, " ");
}

std::vector<Line> resultsOf(const app::Visitor& visitor) {
    std::vector<Line> lines = resultsOf(viewOf(*visitor.room()));
    if (std::string recap = recapOf(visitor); !recap.empty()) {
        lines.push_back(lineOf(std::move(recap)));
    }
    return lines;
}

std::string describe(const app::Notice& notice, const app::Session& listener) {
    if (const auto* message = std::get_if<app::Message>(&notice)) {
        return fmt::format("<{}> {}", message->speaker, message->text);
    }
    if (const auto* slowed = std::get_if<app::Slowed>(&notice)) {
        return std::string{describeBudget(slowed->budget)};
    }
    if (const auto* skipped = std::get_if<app::Skipped>(&notice)) {
        return fmt::format("({} left out, since your connection was not keeping up.)",
                           counted(static_cast<long long>(skipped->notices), "line"));
    }
    const auto* change = std::get_if<rooms::SeatChanged>(&notice);
    return change != nullptr
               ? describeChange(*change)
               : describe(std::get<match::News>(notice), listener.room()->run()->record().names);
}

std::string describe(app::Eviction why, const Room& room) {
    if (why == app::Eviction::RoomClosed) {
        return (room.run() != nullptr && !room.isUnderWay() ? headlineOf(viewOf(room)) + " " : "") +
               "The room has closed.";
    }
    if (why == app::Eviction::OutOfKeys) {
        return fmt::format("You have used up a seat's {} keys, so you are out of this game.",
                           match::Run::kMostKeys);
    }
    return why == app::Eviction::Kicked ? "The host has sent you out of the room."
                                        : "Its players are away, so the room has been put aside.";
}

}  // namespace warren::ui
