#include <fmt/core.h>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

bool playsAnotherNext(const Room& room) {
    return room.setup().game.game != room.namedGame().game || room.setup().mode != room.mode();
}

// Up to four, and how many more.
Line listOf(std::string_view label, std::size_t count,
            const std::function<std::string(std::size_t)>& nameAt) {
    constexpr std::size_t kMostNamed = 4;
    std::vector<std::string> names;
    while (names.size() < std::min(count, kMostNamed)) {
        names.push_back(nameAt(names.size()));
    }
    return lineOf(fmt::format("{}: {}{}", label, join(names, ", "),
                              count > kMostNamed ? fmt::format(" and {} more", count - kMostNamed) : ""));
}

std::vector<Line> tallyOf(const match::Tally& tally) {
    std::vector<Line> lines{
        lineOf(fmt::format("Wins after {}:", counted(static_cast<long long>(tally.rounds), "round")))};
    for (const match::Tally::Row& row : tally.rows) {
        const std::string entry =
            fmt::format(" {} {}{}", row.name, row.wins, &row == &tally.rows.back() ? "" : ",");
        if (displayWidth(plainText(lines.back()) + entry) > kUsualWidth) {
            lines.push_back(lineOf(" "));
        }
        lines.back().push_back({entry});
    }
    return lines;
}

// For the lines of `resultsOf`: a headline, and then one for each placing.
void addTallyColumn(std::vector<Line>& lines, const Room& room) {
    const match::Tally& tally = room.tally();
    const std::vector<match::Placing> placings = room.run()->match().results().placings;
    int width = 0;
    for (std::size_t i = 0; i < placings.size(); ++i) {
        width = std::max(width, displayWidth(plainText(lines.at(i + 1))));
    }
    for (std::size_t i = 0; i < placings.size(); ++i) {
        // The tally has followed any change of name since.
        const rooms::Occupant* seated = room.seating().find(placings[i].seat);
        auto row = std::ranges::find(tally.rows, room.run()->record().names.at(placings[i].seat),
                                     &match::Tally::Row::name);
        row = row == tally.rows.end() && seated != nullptr
                  ? std::ranges::find(tally.rows, seated->name, &match::Tally::Row::name)
                  : row;
        if (row != tally.rows.end()) {
            Line& line = lines.at(i + 1);
            line.push_back({padded("", width + 4 - displayWidth(plainText(line))) +
                                fmt::format("{} in {}", counted(static_cast<long long>(row->wins), "win"),
                                            counted(static_cast<long long>(tally.rounds), "round")),
                            Style::Yellow});
        }
    }
}

}  // namespace

std::string headingOf(const Room& room) {
    return fmt::format("Room {}{}{}: {}{}, {}", room.code(), room.setup().isUnlisted() ? " (private)" : "",
                       room.door().isLocked() ? " (locked)" : "", playsAnotherNext(room) ? "next is " : "",
                       nameOf(room.setup().mode), room.setup().game.name);
}

std::vector<Line> rosterOf(const Room& room, const app::Visitor& viewer, int width) {
    std::vector<std::pair<Seat, std::string>> seats;
    for (const rooms::Occupant& occupant : room.seating().occupants()) {
        const bool hosts = occupant.seat == room.seating().host() && !room.rules().isForOne();
        seats.emplace_back(
            occupant.seat,
            occupant.name + (occupant.isScript ? kMarkOfScript : "") + (hosts ? " (host)" : "") +
                (occupant.isAway() ? " (away)" : "") +
                (occupant.isBot() || viewer.player().hears(occupant.person()) ? "" : " (muted)"));
    }
    std::vector<Line> lines;
    addSeats(lines, seats, width);

    if (const std::vector<players::PlayerId>& watchers = room.seating().watchers(); !watchers.empty()) {
        lines.push_back(listOf("Watching", watchers.size(), [&](std::size_t i) {
            const players::Player& watcher = viewer.app().players().all().at(watchers[i]);
            return watcher.name + (watcher.isScript ? kMarkOfScript : "") +
                   (viewer.player().hears(watcher) ? "" : " (muted)");
        }));
    }
    if (const std::vector<players::Person>& waiting = room.door().waiting();
        !waiting.empty() && viewer.room() == &room && viewer.isHost()) {
        lines.push_back(
            listOf("Asking to come in", waiting.size(), [&](std::size_t i) { return waiting[i].name; }));
    }
    return lines;
}

std::vector<std::string> listingsOf(const app::RoomList& rooms) {
    const int width = nameColumnFor(rooms, [](const Room* room) { return room->seating().hostName(); });
    std::vector<std::string> rows;
    for (const Room* room : rooms) {
        const bool isOn = room->isUnderWay();
        const std::string_view ifOpen = isOn ? "playing" : "waiting";
        rows.push_back(fmt::format(
            "{}  {:6}  {}/{}  {:7}  {}  {}", room->code(), nameOf(isOn ? room->mode() : room->setup().mode),
            room->seating().occupants().size(), room->rules().seats,
            room->door().isLocked() ? "locked" : ifOpen, padded(room->seating().hostName(), width),
            (isOn ? room->namedGame() : room->setup().game).name));
    }
    return rows;
}

std::string wayBackOf(const app::Session& session) {
    return fmt::format("Room {}. To come back to it: resume {}", session.room()->code(), session.token());
}

std::string waitingForHost(const Room& room) {
    return room.startsAt()
               ? "It starts in a few seconds. Computer players fill it up."
               : fmt::format("Waiting for {} to start {}.", room.seating().hostName(), nextRoundOf(room));
}

std::string_view nextRoundOf(const Room& room) {
    if (room.run() == nullptr) {
        return "the game";
    }
    return playsAnotherNext(room) ? "the next game" : "a rematch";
}

bool hasRecap(const app::Visitor& visitor) {
    const match::Run* run = visitor.room()->run();
    return run != nullptr && run->isOver() && visitor.app().has(app::Needs::Store) &&
           (run->solo() == nullptr || run->solo()->isWon());
}

bool hasReplay(const app::Visitor& visitor) {
    return hasRecap(visitor) && app::dayOfPuzzle(visitor.room()->namedGame()) != visitor.app().today();
}

std::string standingOf(const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    if (!hasRecap(visitor) || room.unranked() == rooms::Unranked::NoTable) {
        return "";
    }
    if (const match::SoloMatch* solo = room.run()->solo(); solo != nullptr && solo->wasAssisted()) {
        return "Unranked, since it had help.";
    }
    if (room.unranked() != rooms::Unranked::No) {
        return room.unranked() == rooms::Unranked::DayOver ? "Unranked, since that day's table is closed."
                                                           : "Unranked, after a hint in today's puzzle.";
    }
    const std::optional<match::Rank>& rank = room.rank();
    if (!rank) {
        return "";
    }
    const std::string_view ifScript =
        rank->isNamesBest ? " Ranked with scripts and bots." : " (Scripts and bots.)";
    return fmt::format("{} is {} of {}.{}", rank->isNamesBest ? "That" : "Your earlier best",
                       ordinal(rank->place), rank->among, rank->isScript ? ifScript : "");
}

std::string recapOf(const app::Visitor& visitor) {
    if (!hasRecap(visitor)) {
        return "";
    }
    return std::string{
        trim(fmt::format("{} {}: replay {}", standingOf(visitor),
                         hasReplay(visitor) ? "To watch it" : "From tomorrow", visitor.room()->run()->id()))};
}

std::vector<Line> resultsOf(const app::Visitor& visitor, TallyAs form) {
    const Room& room = *visitor.room();
    std::vector<Line> lines = resultsOf(viewOf(room));
    if (room.tally().rounds > 0 && form == TallyAs::Column) {
        addTallyColumn(lines, room);
    }
    if (std::string recap = recapOf(visitor); !recap.empty()) {
        lines.push_back(lineOf(std::move(recap)));
    }
    if (room.tally().rounds > 0 && form == TallyAs::Sentence) {
        std::ranges::move(tallyOf(room.tally()), std::back_inserter(lines));
    }
    return lines;
}

}  // namespace warren::ui
