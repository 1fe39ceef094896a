#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::string whereaboutsOf(const app::People::Person& person) {
    if (person.room == nullptr) {
        return "in the lobby";
    }
    if (person.room->setup().isUnlisted()) {
        return "in a private room";
    }
    const std::string_view ifSeated = person.room->isUnderWay() ? "playing" : "waiting for";
    return fmt::format("{} {} in room {}", person.isSeated ? ifSeated : "watching",
                       person.room->setup().game.name, person.room->code());
}

std::string indented(const std::vector<std::string>& rows, std::string_view ifNone) {
    return (rows.empty() ? std::string{ifNone} : "  " + join(rows, "\n  ")) + '\n';
}

struct ReplyWording {
    const app::Visitor* asker;

    std::string operator()(const app::Done& /*reply*/) const { return ""; }
    std::string operator()(const app::Thinking& /*reply*/) const { return ""; }
    std::string operator()(const app::RunFile& reply) const { return *reply.text; }
    std::string operator()(const app::People& reply) const {
        return plainText(linesOf(reply, asker->app().players()));
    }
    std::string operator()(const app::GameList& games) const { return indented(tableOf(*games), kNoGames); }

    std::string operator()(const app::Confirmed& reply) const {
        using enum app::Confirmed::Kind;
        switch (reply.kind) {
            case Named: return fmt::format("You are {}.\n", reply.name);
            case Following: return fmt::format("You are following {}.\n", reply.name);
            case Muted: return fmt::format("You no longer hear {}.\n", reply.name);
            case Unmuted: return fmt::format("You hear {} again.\n", reply.name);
            case WatcherKicked: return "Sent out.\n";
            case SpeedSet: return captionOf(*asker->replay()) + '\n';
        }
        return "";
    }

    std::string operator()(const app::RoomList& reply) const {
        std::vector<std::string> rows(reply.size());
        std::ranges::transform(reply, rows.begin(), [](const Room* room) { return listingOf(*room); });
        return indented(rows, "No rooms are open. To open one: host GAME coop|versus|race");
    }

    std::string operator()(const app::Listings& reply) const {
        std::vector<std::string> rows(reply.size());
        std::ranges::transform(reply, rows.begin(), [](auto& row) { return row.id + "  " + row.summary; });
        return indented(rows, kNoRuns);
    }

    std::string operator()(const app::ScoreTable& reply) const {
        std::vector<std::string> rows;
        while (rows.size() < reply.scores.size()) {
            rows.push_back(rowOf(reply, rows.size()));
        }
        return headingOf(reply, *asker) + '\n' + indented(rows, fmt::format("  {}", kNoScores));
    }

    std::string operator()(const app::Hint& hint) const {
        using enum app::Hint::Kind;
        switch (hint.kind) {
            case Unwinnable: return "No win is left from here. Undo, or restart.\n";
            case LaterLevelUnwinnable:
                return fmt::format("No win is left: level {} cannot be won.\n", hint.number);
            case NoRouteFound: return "No hint: the solver found no route in the time it has.\n";
            default: break;
        }
        const game::Game& game = asker->room()->game();
        const game::Binding& next = game.controls().bindingOf(hint.next);
        return fmt::format("Hint: press {} ({}). {} route takes {} from here.\n", next.key, next.label,
                           hint.kind == BestRoute ? "The best" : "A good",
                           counted(hint.number, game.kind().unit));
    }
};

}  // namespace

std::string describe(const app::Reply& reply, const app::Visitor& asker) {
    return std::visit(ReplyWording{&asker}, reply);
}

std::vector<Line> linesOf(const app::People& people, const players::Players& players) {
    std::vector<Line> lines = people.room != nullptr ? rosterOf(*people.room, players) : std::vector<Line>{};
    for (const app::People::Person& person : people.listed) {
        lines.push_back(lineOf(
            fmt::format("  {}  {}", padded(person.name, players::kLongestName), whereaboutsOf(person))));
    }
    if (people.unlisted > 0) {
        lines.push_back(lineOf(fmt::format("  and {} more", people.unlisted)));
    }
    return lines;
}

std::string headingOf(const app::ScoreTable& table, const app::Visitor& asker) {
    const std::vector<game::Solution>* levels = asker.parsOf(table.game);
    return "Scores for " + table.game.name +
           (levels == nullptr ? "" : ": " + describe(totalOf(*levels), table.game.game->kind().unit));
}

std::string rowOf(const app::ScoreTable& table, std::size_t index) {
    const storage::Score& score = table.scores.at(index);
    return fmt::format("{:4}  {}  {:>10}  {:7.1f} s{}{}", ordinal(static_cast<long long>(index) + 1),
                       padded(score.name, players::kLongestName),
                       counted(score.moves, table.game.game->kind().unit),
                       std::chrono::duration<double>{score.time}.count(),
                       score.runId.empty() ? "" : "  replay ", score.runId);
}

}  // namespace warren::ui
