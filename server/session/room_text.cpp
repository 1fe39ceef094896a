#include "server/session/room_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::session {
namespace {

constexpr std::size_t kMostWatchersNamed = 4;

std::string_view stateOf(const Cast& cast, Seat seat) {
    const State state = cast.match->standing(seat).state;
    const Occupant* occupant = cast.room != nullptr ? cast.room->occupant(seat) : nullptr;
    return state != State::Left && occupant != nullptr && occupant->isAbsent() ? "away" : nameOf(state);
}

// Puts as many seats on a line as fit in `width`.
void addSeats(std::vector<Line>& lines, const std::vector<std::pair<Seat, std::string>>& seats, int width) {
    int used = width;
    for (const auto& [seat, text] : seats) {
        const int needed = displayWidth(text) + 2;
        if (used + 3 + needed > width) {
            lines.emplace_back();
            used = needed;
        } else {
            lines.back().push_back({" | ", Style::Dim});
            used += 3 + needed;
        }
        lines.back().push_back({{digitOf(seat)}, styleOf(seat)});
        lines.back().push_back({' ' + text});
    }
}

}  // namespace

Cast castOf(const Room& room) {
    return {&room.run().match(), room.mode(), &room.playerNames(), &room};
}

void drawMatch(Frame& frame, const Cast& cast, Seat viewpoint, int width) {
    frame.body.clear();
    frame.footer.clear();
    cast.match->draw(frame, viewpoint);
    if (cast.mode == Mode::Solo) {
        return;
    }
    const Match& match = *cast.match;
    std::vector<std::pair<Seat, std::string>> seats;
    for (const Seat seat : match.players()) {
        // Padded, so that the line keeps its length as states change, and the map below it its place.
        seats.emplace_back(seat, fmt::format("{} {} {:7}", cast.names->at(seat), match.standing(seat).score,
                                             stateOf(cast, seat)));
    }
    addSeats(frame.header, seats, width);
}

std::string headlineOf(const Cast& cast) {
    return describe(cast.match->results().headline, *cast.names);
}

std::vector<Line> resultsOf(const Cast& cast) {
    std::vector<Line> lines{lineOf(headlineOf(cast), Style::Bold)};
    for (const Placing& placing : cast.match->results().placings) {
        lines.push_back({{fmt::format("  {:4} ", placing.place > 0 ? ordinal(placing.place) : "-")},
                         {padded(cast.names->at(placing.seat), kLongestName), styleOf(placing.seat)},
                         {"  " + placing.detail}});
    }
    if (cast.room != nullptr && !cast.room->epilogue().empty()) {
        lines.push_back(lineOf(cast.room->epilogue()));
    }
    return lines;
}

std::string describe(const News& news, const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t i = 0; i < news.subjects.size(); ++i) {
        text += names.at(news.subjects[i]);
        const std::size_t toCome = news.subjects.size() - 1 - i;
        text += std::array{" ", " and ", ", "}.at(std::min<std::size_t>(toCome, 2));
    }
    return text + news.text + (news.object ? ' ' + names.at(*news.object) + '.' : "");
}

std::string headingOf(const Room& room) {
    return fmt::format("Room {}{}: {}, {}", room.code(), room.isPrivate() ? " (private)" : "",
                       nameOf(room.mode()), room.namedGame().name);
}

std::vector<Line> invitationTo(const Room& room, const Origin& origin) {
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

std::vector<Line> rosterOf(const Room& room, int width) {
    std::vector<std::pair<Seat, std::string>> seats;
    for (const Seat seat : room.takenSeats()) {
        const Occupant& occupant = *room.occupant(seat);
        const bool hosts = seat == room.host() && room.mode() != Mode::Solo;
        seats.emplace_back(seat,
                           occupant.name + (hosts ? " (host)" : "") + (occupant.isAbsent() ? " (away)" : ""));
    }
    std::vector<Line> lines;
    addSeats(lines, seats, width);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(room.watchers().size(), kMostWatchersNamed); ++i) {
        names.push_back(room.watchers()[i]->name());
    }
    if (const std::size_t more = room.watchers().size() - names.size(); !names.empty()) {
        lines.push_back(
            lineOf("Watching: " + join(names, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "")));
    }
    return lines;
}

std::string listingOf(const Room& room) {
    return fmt::format("{}  {:6}  {}/{}  {:7}  {}  {}", room.code(), nameOf(room.mode()),
                       room.takenSeats().size(), room.mode() == Mode::Solo ? 1 : kSeats,
                       room.isUnderWay() ? "playing" : "waiting",
                       padded(room.occupant(room.host())->name, kLongestName), room.namedGame().name);
}

std::string wayBackOf(const Session& session) {
    const Room& room = *session.room();
    return fmt::format("Room {}. To come back to it: resume {}", room.code(),
                       room.occupant(session.seat().value_or(0))->token);
}

}  // namespace warren::session
