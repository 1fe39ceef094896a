#include "server/ui/json/messages.hpp"

namespace warren::ui::json {
namespace {

struct NoticeData {
    const app::Visitor* listener;
    std::string text;

    [[nodiscard]] Message with(std::string_view name, const Object& fields) const {
        Message message = event(name, text);
        for (const auto& field : fields) {
            message[field.key()] = field.value();
        }
        return message;
    }

    Message operator()(const app::Message& notice) const {
        return with("chat", {{"name", notice.speaker}, {"message", notice.text}});
    }
    Message operator()(const app::Announcement& notice) const {
        return with("announcement", {{"message", notice.text}});
    }
    Message operator()(const rooms::SeatChanged& notice) const {
        return with("seat",
                    {{"change", wordFor(notice.kind, {"taken", "resumed", "renamed", "made_host", "dropped",
                                                      "left", "kicked", "expired", "out_of_keys"})},
                     {"seat", fromOne(notice.seat)},
                     {"name", notice.name},
                     {"bot", notice.isScript}});
    }
    Message operator()(const rooms::RoomChanged& notice) const {
        return with("room", {{"change", wordFor(notice.kind, {"next_game", "locked", "unlocked"})},
                             {"room", roomOf(*listener)}});
    }
    Message operator()(const match::News& notice) const {
        using enum match::News::Kind;
        const std::string_view kind = wordFor(
            notice.kind, {"died", "ate", "cleared_level", "went_out", "finished", "finished", "countdown",
                          "ends_soon", "ends_soon", "stalemate", "countdown", "ends_soon", "stalemate"});
        return with("news", {{"news", kind},
                             {"seat", notice.kind < Countdown ? Value(fromOne(notice.seat)) : Value{}},
                             {"number", notice.kind == Ate ? fromOne(notice.number) : notice.number}});
    }
    Message operator()(const app::Knock& notice) const { return with("knock", {{"name", notice.name}}); }
    Message operator()(const app::LetIn& notice) const { return with("admitted", {{"code", notice.code}}); }
    Message operator()(const app::Skipped& notice) const {
        return with("skipped", {{"count", notice.notices}});
    }
    Message operator()(const app::MadeGuest& /*notice*/) const {
        return with("logged_out", {{"name", listener->player().name}});
    }
    Message operator()(const app::Slowed& /*notice*/) const { return event("slowed", text); }
    Message operator()(const app::NotRemembered& /*notice*/) const { return event("notice", text); }
    Message operator()(const app::PuzzleUnranked& /*notice*/) const { return event("notice", text); }
};

Object scoreOf(const match::FinalScore& score) {
    return {{"seat", fromOne(score.seat)},
            {"name", score.name},
            {"outcome", wordFor(score.outcome, {"lost", "won", "lost", "quit"})},
            {"place", score.place > 0 ? Value(score.place) : Value{}},
            {"score", score.points.value_or(0)},
            {"moves", score.finish ? Value(score.finish->moves) : Value{}},
            {"milliseconds", score.finish ? Value(score.finish->time.count()) : Value{}}};
}

}  // namespace

Message event(std::string_view name, std::string_view text) {
    Message message{"event"};
    message["event"] = name;
    message["text"] = text;
    return message;
}

Message eventOf(const app::Notice& notice, const app::Visitor& listener) {
    return std::visit(NoticeData{&listener, describe(notice, listener)}, notice);
}

Message enteredEvent(const app::Visitor& visitor) {
    if (const match::Replay* replay = visitor.replay()) {
        Message message = event("replay", captionOf(*replay));
        message["run"] = visitor.replayedRun().code;
        message["steps"] = replay->record().events.size();
        return message;
    }
    Message message = event("entered", headingOf(*visitor.room()));
    message["room"] = roomOf(visitor);
    return message;
}

Message leftEvent(std::optional<app::Eviction> why, std::string_view text) {
    Message message = event("left", text);
    message["why"] = why ? wordFor(*why, {"kicked", "out_of_keys", "room_closed", "room_put_aside"}) : "done";
    return message;
}

Message resultsEvent(const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    Message message = event("results", headlineOf(viewOf(room)));
    message["run"] = room.run()->id();
    Array& players = message["players"].emplace_array();
    for (const match::FinalScore& score : room.run()->finalScores()) {
        players.emplace_back(scoreOf(score));
    }
    if (const std::optional<match::Rank>& rank = room.rank()) {
        message["rank"] = Object{{"place", rank->place}, {"among", rank->among}, {"bots", rank->isScript}};
    }
    return message;
}

}  // namespace warren::ui::json
