#include "tests/support/catch.hpp"
#include "tests/support/lone_room.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;
using Change = rooms::SeatChanged::Kind;
using Changes = std::vector<std::pair<Change, match::Seat>>;

constexpr players::PlayerId kStranger{99};

Changes changesIn(const LoneRoom& room) {
    Changes changes;
    for (const rooms::SeatChanged& change : room.all<rooms::SeatChanged>()) {
        changes.emplace_back(change.kind, change.seat);
    }
    return changes;
}

TEST_CASE("a room for several returns what happens in it") {
    LoneRoom room{gameOf("1 4\n\nA B 0 0\nI 0 3\n"), match::Mode::Coop, 2};

    SECTION("a newcomer takes the lowest free seat, and the host's role passes on") {
        room.leave(0);
        room.join();
        CHECK(changesIn(room) == Changes{{Change::Left, 0}, {Change::MadeHost, 1}, {Change::Taken, 0}});
        CHECK(room.all<rooms::SeatChanged>().back().player == LoneRoom::playerIn(0));
    }
    SECTION("a refusal changes nothing") {
        CHECK(reasonOf([&] { room.note(room->join({kStranger, "PLAYER2"}, "")); }) == Reason::SeatKeptFor);
        for (int bots = 0; bots < 6; ++bots) {
            room.note(room->addBot(game::Skill::Easy));
        }
        CHECK(reasonOf([&] { room.note(room->join({kStranger, "new"}, "")); }) == Reason::RoomFull);
        CHECK(room->seating().findPlayer(kStranger) == nullptr);
    }
    SECTION("a kick follows the player, whatever their name") {
        room.note(room->kick(1));
        CHECK(changesIn(room) == Changes{{Change::Kicked, 1}});
        CHECK(room->door().verdictOn({LoneRoom::playerIn(1), "other"}) == rooms::Door::Verdict::Kicked);
        CHECK(room->door().verdictOn({kStranger, "other"}) == rooms::Door::Verdict::Open);
    }
    SECTION("a dropped player's seat is kept for ten minutes while others are there") {
        room.note(room->drop(LoneRoom::playerIn(1)));
        room.wait(10min - 1ms);
        CHECK(room->seating().at(1).isAway());
        room.wait(1ms);
        CHECK(changesIn(room) == Changes{{Change::Dropped, 1}, {Change::Expired, 1}});
    }
    SECTION("a seat that is resumed from elsewhere replaces the player in it") {
        room.note(room->resume({kStranger, "again"}, 1));
        CHECK(room.all<rooms::Replaced>().at(0).player == LoneRoom::playerIn(1));
        CHECK(changesIn(room) == Changes{{Change::Renamed, 1}, {Change::Resumed, 1}});
        CHECK(room->seating().at(0).player == LoneRoom::playerIn(0));
        CHECK(room->seating().at(1).player == kStranger);
    }
    SECTION("it closes with its last person, and frees its computer players' names") {
        room.note(room->addBot(game::Skill::Hard));
        room.note(room->watch({kStranger}));
        room.leave(0);
        CHECK(room.all<rooms::Closed>().empty());
        room.leave(1);
        CHECK_FALSE(room.all<rooms::Closed>().at(0).isKept);
        CHECK(room.names().isEmpty());
    }
    SECTION("it is put aside whole when nobody is left to wait for a seat") {
        room.note(room->drop(LoneRoom::playerIn(0)));
        room.note(room->drop(LoneRoom::playerIn(1)));
        room.wait(10min);
        CHECK(room.all<rooms::Closed>().at(0).isKept);
        CHECK(room->seating().occupants().size() == 2);
    }
    SECTION("a rematch is a new run") {
        room.start();
        const std::string first = room->run()->id();
        CHECK(reasonOf([&] { room.start(); }) == Reason::AlreadyStarted);
        room.press(0, "ddd");
        room.start();
        CHECK(room.all<rooms::Started>().size() == 2);
        CHECK(room->run()->id() != first);
    }
}

TEST_CASE("a solo room says what each key did, and an undo reopens a lost game but not a won one") {
    using match::Feedback;
    LoneRoom room{gameOf("1 4\n\nA B 0 1\nI 0 2\nE 0 0\n"), match::Mode::Solo, 1};
    room.start();
    room.press(0, "xa");
    CHECK(room.all<rooms::Ended>().size() == 1);
    room.note(room->undo());
    CHECK(room.all<rooms::Reopened>().size() == 1);
    room.press(0, "d");
    CHECK(reasonOf([&] { room.note(room->undo()); }) == Reason::NothingToUndo);

    std::vector<Feedback> feedback;
    for (const rooms::Played& played : room.all<rooms::Played>()) {
        feedback.push_back(played.step.effect.feedback);
    }
    CHECK(feedback == std::vector{Feedback::Ignored, Feedback::Lost, Feedback::Frame, Feedback::Won});
    CHECK(room->run()->solo()->wasAssisted());
}

}  // namespace

}  // namespace warren::test
