#include <utility>

#include "server/ui/json/messages.hpp"
#include "server/ui/json/states.hpp"
#include "server/ui/wording/editor.hpp"

namespace warren::ui::json {
namespace {

long long unixTime(Date date) {
    return std::chrono::floor<std::chrono::seconds>(date.time_since_epoch()).count();
}

// For a list that is too long to make in one go.
Message::Rows rowsUpTo(std::size_t count, std::function<Value(std::size_t)> rowAt) {
    return [count, rowAt = std::move(rowAt), next = std::size_t{0}](Value& row) mutable {
        if (next < count) {
            row = rowAt(next);
        }
        return next++ < count;
    };
}

Array arrayOf(const auto& entries, const auto& rowFor) {
    Array rows;
    for (const auto& entry : entries) {
        rows.emplace_back(rowFor(entry));
    }
    return rows;
}

Object listingOf(const Room& room) {
    const bool isOn = room.isUnderWay();
    return {{"code", room.code()},
            {"game", (isOn ? room.namedGame() : room.setup().game).name},
            {"mode", nameOf(isOn ? room.mode() : room.setup().mode)},
            {"playing", isOn},
            {"locked", room.door().isLocked()},
            {"host", room.seating().hostName()},
            {"players", room.seating().occupants().size()}};
}

Object gameOf(const game::NamedGame& entry) {
    const game::Description& about = entry.game->description();
    const game::Difficulty difficulty = about.heading.difficulty;
    return {{"name", entry.name},
            {"kind", entry.game->kind().name},
            {"title", entry.title()},
            {"levels", about.levels},
            {"difficulty", orNull(difficulty == game::Difficulty::Unrated ? "" : nameOf(difficulty))}};
}

Object progressIn(const game::NamedGame& entry, const players::Progress& progress) {
    const players::GameProgress* found = progress.find(entry.game->version());
    const players::GameProgress own = found != nullptr ? *found : players::GameProgress{};
    const players::Mark mark = found != nullptr ? own.mark() : players::Mark::NotTried;
    return {{"name", entry.name},
            {"mark", wordFor(mark, {"not_tried", "tried", "won", "at_par"})},
            {"best", own.best ? Value(own.best->moves) : Value{}},
            {"par", orNull(own.par)}};
}

Object findingOf(const game::Finding& finding, const game::Review& review) {
    const bool hasBetter = !finding.better.route.empty();
    return {{"kind", wordFor(finding.kind, {"cost", "cost_at_least", "fatal", "unknown", "no_win_after",
                                            "hopeless_level"})},
            {"level", fromOne(finding.level)},
            {"move", finding.move},
            {"cost", finding.cost},
            {"better", orNull(hasBetter ? nameOf(finding.better.direction) : "")},
            {"text", describe(finding, review)}};
}

Object publicationOf(const storage::Publication& about, const app::Origin& origin) {
    const game::Difficulty difficulty = about.heading.difficulty;
    return {{"name", about.name},
            {"link", orNull(linkTo(about, origin))},
            {"listed", about.isListed},
            {"kind", about.kind},
            {"title", about.heading.title},
            {"difficulty", orNull(difficulty == game::Difficulty::Unrated ? "" : nameOf(difficulty))},
            {"par", orNull(about.par)},
            {"credit", orNull(about.credit)},
            {"version", about.version},
            {"players", about.players},
            {"time", unixTime(about.date)}};
}

struct ReplyData {
    Message* message;
    const app::Visitor* asker;

    void set(std::string_view name, Value value) const { (*message)[name] = std::move(value); }

    // Most commands that only say "done" have changed the room.
    void operator()(const app::Done& /*reply*/) const {
        if (asker->room() != nullptr) {
            set("room", roomOf(*asker));
        }
    }
    void operator()(const app::Thinking& /*reply*/) const {}
    void operator()(const app::LinkCode& reply) const { set("code", Value(reply.code)); }
    void operator()(const app::KeyRevoked& /*reply*/) const { set("name", Value(asker->player().name)); }

    void operator()(const app::Confirmed& reply) const {
        if (!reply.name.empty()) {
            set("name", Value(reply.name));
        }
    }

    void operator()(const app::LoggedIn& reply) const {
        set("name", Value(reply.name));
        set("key", orNull(reply.kind == app::LoggedIn::Kind::ByKey ? "" : reply.key));
    }

    void operator()(const app::KeyList& reply) const {
        set("keys", arrayOf(reply.keys, [&reply](const players::LoginKey& key) {
                return Object{{"number", key.number},
                              {"ssh", orNull(key.isForSsh() ? key.hash : "")},
                              {"made", unixTime(key.made)},
                              {"last_used", unixTime(key.lastUsed)},
                              {"in_use", key.id == reply.inUse}};
            }));
    }

    void operator()(const app::GameList& games) const {
        message->addList("games", rowsUpTo(games->games().size(),
                                           [games](std::size_t i) { return gameOf(games->games()[i]); }));
    }

    void operator()(const app::RoomList& reply) const {
        set("rooms", arrayOf(reply, [](const Room* room) { return listingOf(*room); }));
    }

    void operator()(const app::Listings& reply) const {
        set("runs", arrayOf(reply, [](const storage::Listing& row) {
                return Object{{"run", row.id}, {"summary", row.summary}, {"time", unixTime(row.date)}};
            }));
    }

    void operator()(const app::RunFile& reply) const {
        message->addList("lines", [text = reply.text, sent = std::size_t{0}](Value& row) mutable {
            if (sent >= text->size()) {
                return false;
            }
            const std::size_t end = std::min(text->find('\n', sent), text->size());
            row = std::string_view{*text}.substr(sent, end - sent);
            sent = end + 1;
            return true;
        });
    }

    void operator()(const app::ScoreTable& reply) const {
        const auto* levels = asker->parsOf(reply.game);
        const game::Solution best = levels != nullptr ? totalOf(*levels) : game::Solution{};
        std::array<int, 2> places{};
        set("game", Value(reply.game.name));
        set("par", best.verdict == game::Verdict::Optimal ? Value(best.cost) : Value{});
        set("scores", arrayOf(reply.scores, [&places](const storage::Score& score) {
                return Object{{"place", ++places.at(score.isScript ? 1 : 0)},
                              {"name", score.name},
                              {"bot", score.isScript},
                              {"moves", score.moves},
                              {"milliseconds", score.time.count()},
                              {"run", orNull(score.runId)}};
            }));
    }

    void operator()(const app::People& reply) const {
        if (reply.room != nullptr) {
            set("room", roomOf(*asker));
            return;
        }
        set("people", arrayOf(reply.listed, [](const app::People::Person& person) {
                const bool isListed = person.room != nullptr && !person.room->setup().isUnlisted();
                const std::string_view inRoom = person.isSeated ? "seated" : "watching";
                const std::string_view elsewhere = person.room == nullptr ? "lobby" : "private";
                return Object{{"name", person.name},
                              {"bot", person.isScript},
                              {"muted", person.isMuted},
                              {"where", isListed ? inRoom : elsewhere},
                              {"room", orNull(isListed ? person.room->code() : "")}};
            }));
        set("unlisted", reply.unlisted);
    }

    void operator()(const storage::DraftList& reply) const {
        set("drafts", arrayOf(reply, [](const storage::DraftListing& draft) {
                return Object{{"code", draft.code},
                              {"kind", draft.kind},
                              {"title", draft.title},
                              {"time", unixTime(draft.saved)}};
            }));
    }

    void operator()(const storage::Publication& reply) const {
        set("publication", publicationOf(reply, asker->origin()));
    }

    void operator()(const storage::PublishedPage& reply) const {
        set("published", arrayOf(reply.games, [this](const storage::Publication& about) {
                return publicationOf(about, asker->origin());
            }));
        set("more", reply.hasMore);
    }

    void operator()(const app::Hint& hint) const {
        const bool hasRoute = hint.kind <= app::Hint::Kind::GoodRoute;
        set("hint", Object{{"kind", wordFor(hint.kind,
                                            {"best", "good", "unwinnable", "later_unwinnable", "unknown"})},
                           {"move", orNull(hasRoute ? nameOfMove(hint.next) : "")},
                           {"moves", hasRoute ? Value(hint.number) : Value{}}});
    }

    void operator()(const app::ProgressList& reply) const {
        const players::Ladder ladder = reply.progress->placeOnLadder();
        set("won", reply.won);
        set("at_par", reply.atPar);
        set("daily", Object{{"solved", reply.progress->days.contains(reply.today)},
                            {"streak", reply.progress->streakOn(reply.today)},
                            {"longest", reply.progress->longestStreak()}});
        set("ladder", Object{{"rung", ladder.rung}, {"highest", ladder.highest}});
        message->addList("progress", rowsUpTo(reply.games->games().size(), [reply](std::size_t i) {
                             return progressIn(reply.games->games()[i], *reply.progress);
                         }));
    }

    void operator()(const app::RunReview& reply) const {
        set("game", Value(reply.game.name));
        set("outcome", Value(wordFor(reply.review->outcome)));
        set("moves", reply.review->moves);
        set("par", orNull(reply.review->par));
        message->addList("findings",
                         rowsUpTo(reply.review->findings.size(), [review = reply.review](std::size_t i) {
                             return findingOf(review->findings[i], *review);
                         }));
    }
};

}  // namespace

Message replyOf(const Value& id, const app::Reply& reply, const app::Visitor& asker) {
    Message message = success(id);
    std::visit(ReplyData{&message, &asker}, reply);
    return message;
}

Message helpReply(const Value& id, const app::Visitor& asker) {
    Message message = success(id);
    std::vector<CommandHelp> commands = commandsFor(asker);
    // These two need a terminal.
    std::erase_if(commands,
                  [](const CommandHelp& each) { return each.word == "screen" || each.word == "edit"; });
    message["commands"] = arrayOf(commands, [](const CommandHelp& command) {
        return Object{
            {"command", command.word}, {"arguments", command.arguments}, {"purpose", command.purpose}};
    });
    return message;
}

Object roomOf(const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    const std::optional<Seat> own = visitor.seat();
    Object fields = listingOf(room);
    fields["private"] = room.setup().isUnlisted();
    fields["token"] = visitor.token();
    fields["seat"] = own ? Value(fromOne(*own)) : Value{};
    fields["watchers"] = room.seating().watchers().size();
    fields["seats"] = arrayOf(room.seating().occupants(), [&room](const rooms::Occupant& occupant) {
        return Object{{"seat", fromOne(occupant.seat)},
                      {"name", occupant.name},
                      {"host", occupant.seat == room.seating().host()},
                      {"bot", occupant.isScript},
                      {"computer", occupant.isBot()},
                      {"away", occupant.isAway()}};
    });
    fields["tally"] = arrayOf(room.tally().rows, [](const match::Tally::Row& row) {
        return Object{{"name", row.name}, {"wins", row.wins}};
    });
    return fields;
}

}  // namespace warren::ui::json
