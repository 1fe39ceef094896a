#include <fmt/core.h>

#include <span>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/editor.hpp"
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
    return fmt::format(
        "{} {} in room {}", person.isSeated ? ifSeated : "watching",
        (person.room->isUnderWay() ? person.room->namedGame() : person.room->setup().game).name,
        person.room->code());
}

std::string indented(const std::vector<std::string>& rows, std::string_view ifNone) {
    return (rows.empty() ? std::string{ifNone} : "  " + join(rows, "\n  ")) + '\n';
}

Parts partsOfGames(app::GameList games) {
    return [games = std::move(games), next = std::size_t{0}]() mutable {
        return next < games->games().size() ? "  " + rowOf(*games, next++) + '\n' : "";
    };
}

Parts partsOfFile(app::RunFile file) {
    constexpr std::size_t kShortestPart = 4096;
    return [text = std::move(file.text), sent = std::size_t{0}]() mutable {
        const std::size_t end = std::min(text->find('\n', sent + kShortestPart), text->size() - 1) + 1;
        const std::size_t start = std::exchange(sent, end);
        return text->substr(start, end - start);
    };
}

struct ReplyWording {
    const app::Visitor* asker;

    std::string operator()(const app::Done& /*reply*/) const { return ""; }
    std::string operator()(const app::Thinking& /*reply*/) const { return ""; }
    std::string operator()(const app::RunReview& reply) const { return wholeOf(partsOf(reply)); }
    std::string operator()(const app::ProgressList& reply) const { return wholeOf(partsOf(reply, *asker)); }
    std::string operator()(const app::RunFile& reply) const { return *reply.text; }
    std::string operator()(const app::People& reply) const { return plainText(linesOf(reply, *asker)); }
    std::string operator()(const app::LoggedIn& reply) const { return describe(reply); }
    std::string operator()(const app::LinkCode& reply) const { return describe(reply); }
    std::string operator()(const app::KeyList& reply) const { return describe(reply); }
    std::string operator()(const app::KeyRevoked& reply) const { return describe(reply, asker->player()); }
    std::string operator()(const app::GameList& games) const {
        return games->games().empty() ? indented({}, kNoGames) : wholeOf(partsOfGames(games));
    }

    std::string operator()(const app::Confirmed& reply) const {
        using enum app::Confirmed::Kind;
        switch (reply.kind) {
            case Named:
            case LoggedOut: return fmt::format("{}{}.\n", kYouAre, reply.name);
            case Following: return fmt::format("You are following {}.\n", reply.name);
            case Muted:
                return fmt::format(
                    "You no longer hear {}.\nNor newcomers from that address, until you unmute them.\n",
                    reply.name);
            case LeaverKicked: return fmt::format("{} had left, and cannot come back.\n", reply.name);
            case Admitted: return fmt::format("{} may come in.\n", reply.name);
            case WaitingForHost:
                return fmt::format("If {} does not start, leave: 'play now' then finds another room.\n",
                                   reply.name);
            case Unmuted: return fmt::format("You hear {} again.\n", reply.name);
            case WatcherKicked: return "Sent out.\n";
            case Discarded: return "The draft is gone.\n";
            case Withdrawn: return fmt::format("{} is withdrawn.\n", reply.name);
            case SpeedSet: return captionOf(*asker->replay()) + '\n';
        }
        return "";
    }

    std::string operator()(const app::RoomList& reply) const {
        return indented(listingsOf(reply), "No rooms are open. To open one: host GAME coop|versus|race");
    }

    std::string operator()(const app::Listings& reply) const {
        std::vector<std::string> rows(reply.size());
        std::ranges::transform(reply, rows.begin(), [](auto& row) { return row.id + "  " + row.summary; });
        return indented(rows, kNoRuns);
    }

    std::string operator()(const app::ScoreTable& reply) const {
        std::string text = headingOf(reply, *asker) + '\n';
        for (std::size_t i = 0; i < reply.scores.size(); ++i) {
            const std::string_view heading = headingBefore(reply, i);
            text += fmt::format("{}{}  {}\n", heading, heading.empty() ? "" : "\n", rowOf(reply, i));
        }
        return reply.scores.empty() ? fmt::format("{}  {}\n", text, kNoScores) : text;
    }

    std::string operator()(const storage::DraftList& reply) const {
        std::vector<std::string> rows(reply.size());
        std::ranges::transform(reply, rows.begin(),
                               [](const storage::DraftListing& draft) { return rowOf(draft); });
        return indented(rows, kNoDrafts);
    }

    std::string operator()(const storage::Publication& reply) const {
        return fmt::format("Published as {}.\n{}", reply.name,
                           plainText(invitationTo(reply, asker->origin())));
    }

    std::string operator()(const storage::PublishedPage& reply) const {
        const std::string_view order = kOrderWords.at(static_cast<std::size_t>(reply.order));
        return headingOf(reply) + '\n' + indented(rowsOf(reply), kNothingPublished) +
               (reply.hasMore ? fmt::format("For more: published {} {}\n", order, reply.number + 1) : "");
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

Parts partsOfLongReply(const app::Reply& reply, const app::Visitor& asker) {
    if (const auto* file = std::get_if<app::RunFile>(&reply)) {
        return partsOfFile(*file);
    }
    if (const auto* games = std::get_if<app::GameList>(&reply);
        games != nullptr && !(*games)->games().empty()) {
        return partsOfGames(*games);
    }
    if (const auto* list = std::get_if<app::ProgressList>(&reply)) {
        return partsOf(*list, asker);
    }
    if (const auto* review = std::get_if<app::RunReview>(&reply)) {
        return partsOf(*review);
    }
    return nullptr;
}

std::string wholeOf(const Parts& next) {
    std::string text;
    for (std::string part = next(); !part.empty(); part = next()) {
        text += part;
    }
    return text;
}

std::vector<Line> linesOf(const app::People& people, const app::Visitor& asker) {
    std::vector<Line> lines = people.room != nullptr ? rosterOf(*people.room, asker) : std::vector<Line>{};
    const int width = nameColumnFor(people.listed, &app::People::Person::name);
    for (const app::People::Person& person : people.listed) {
        lines.push_back(
            lineOf(fmt::format("  {}  {}{}{}", padded(person.name, width), whereaboutsOf(person),
                               person.isScript ? kMarkOfScript : "", person.isMuted ? " (muted)" : "")));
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
    const auto above =
        std::ranges::count(std::span{table.scores}.first(index), score.isScript, &storage::Score::isScript);
    // The widest names leave 80 columns no room for the usual gap.
    const int width = nameColumnFor(table.scores, &storage::Score::name);
    const std::string_view gap = width > players::kLongestName ? "" : "  ";
    return fmt::format("{:4}  {}{}{:>10}{}{:7.1f} s{}{}", ordinal(above + 1), padded(score.name, width), gap,
                       counted(score.moves, table.game.game->kind().unit), gap,
                       std::chrono::duration<double>{score.time}.count(),
                       score.runId.empty() ? "" : "  replay ", score.runId);
}

std::string_view headingBefore(const app::ScoreTable& table, std::size_t index) {
    return table.scores.at(index).isScript && (index == 0 || !table.scores[index - 1].isScript)
               ? "Scripts and bots"
               : "";
}

}  // namespace warren::ui
