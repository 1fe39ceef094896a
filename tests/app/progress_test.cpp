#include <fmt/core.h>

#include "common/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/solo_play.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

struct Visit {
    std::string operator()(const std::string& lines) { return converse(*server, client, lines); }

    FakeServer* server;
    TextClient client{*server};
};

TEST_CASE("progress marks each game as not tried, tried, won or won at par, with the best") {
    FakeServer server;
    Visit guest{&server};
    CHECK_THAT(guest("progress"),
               StartsWith("Progress: 0 of 3 games won, 0 at par.\n  demo   not tried\n  line   not tried\n"));
    CHECK_THAT(guest("play line\nd\n/leave\nprogress"), has("  line   tried\n"));
    CHECK_THAT(guest("play line\n/hint\nddd\nprogress"),
               has("1 of 3 games won, 0 at par") && has("  line   won with help, best 3 keys, par 3\n"));
    CHECK_THAT(guest("play line\nwwddd\nplay line\nwwwddd\nprogress"),
               has("  line   won, best 5 keys, par 3\n"));
    CHECK_THAT(guest("play line\nddd\nprogress"),
               has("1 of 3 games won, 1 at par") && has("  line   won at par, best 3 keys\n"));
    CHECK_THAT(answerTo(server, "progress"), has("0 of 3 games won"));
}

TEST_CASE("a guest's progress") {
    FakeServer server;
    const std::string key = claimName(server, "ada");
    Visit{&server}(fmt::format("login {}\nplay demo\n{}\nplay line\nwddd", key, kDemoWin));
    auto guest = std::make_unique<Visit>(&server);
    (*guest)("play line\nddd\nplay demo\nq");

    SECTION("is kept by a claim, through a restart") {
        const std::string own = wordAfter((*guest)("claim bo"), "elsewhere: login ");
        guest.reset();
        server.restart(smallCatalogue());
        CHECK_THAT(Visit{&server}("login " + own + "\nprogress"),
                   has("demo   tried") && has("line   won at par"));
    }
    SECTION("is merged into an account's at a login, and stays there at a logout") {
        CHECK_THAT((*guest)("login " + key + "\nprogress"),
                   has("2 of 3 games won") && has("line   won at par"));
        CHECK_THAT((*guest)("logout\nprogress"), has("0 of 3 games won"));
        guest.reset();
        server.restart(smallCatalogue());
        CHECK_THAT(Visit{&server}("login " + key + "\nprogress"),
                   has("demo   won") && has("line   won at par"));
    }
    SECTION("comes back with a seat's token") {
        const std::string token = wordAfter((*guest)("play slash"), "resume ");
        guest.reset();
        CHECK_THAT(Visit{&server}("resume " + token + "\nq\nprogress"), has("line   won at par"));
    }
    SECTION("is kept by a claim that follows a token, in a room with others") {
        const std::string token = wordAfter((*guest)("host line coop"), "resume ");
        guest.reset();
        CHECK_THAT(Visit{&server}("resume " + token + "\nclaim bo\nleave\nprogress"),
                   has("line   won at par"));
    }
    SECTION("is not there for the next to use their name") {
        (*guest)("name cy\nplay slash\n///");
        guest.reset();
        CHECK_THAT(Visit{&server}("name cy\nprogress"), has("0 of 3 games won"));
    }
}

TEST_CASE("an account's progress") {
    FakeServer server;
    const std::string login = "login " + claimName(server, "ada") + '\n';
    Visit{&server}(login + "play line\nddd");

    SECTION("is the same on two devices at once") {
        Visit phone{&server};
        phone(login + "progress");
        Visit{&server}(fmt::format("{}play demo\n{}", login, kDemoWin));
        CHECK_THAT(phone("progress"), has("2 of 3 games won"));
    }
    SECTION("follows a game that is renamed, and not one that is edited") {
        server.restart(game::Catalogue{{{"moved", gameOf("# The line\n1 4\n\nA B 0 0\nI 0 3\n")},
                                        {"line", gameOf("# The line\n1 5\n\nA B 0 0\nI 0 4\n")}}});
        CHECK_THAT(Visit{&server}(login + "progress"), has("moved  won at par") && has("line   not tried"));
    }
    SECTION("is forgotten with its name") {
        adminAnswerTo(server, "forget ada");
        CHECK_THAT(Visit{&server}("claim ada\nprogress\nreview"),
                   has("0 of 3 games won") && has("nothing to review"));
    }
}

TEST_CASE("only a level that has been reached can be practised, and practice has no scores") {
    FakeServer server;
    Visit guest{&server};
    CHECK_THAT(guest("practise demo 2"), has("You have only reached level 1 of demo."));
    CHECK_THAT(guest("practise demo 3\npractice demo 0"), has("demo has levels 1 to 2.") && !has("Level:"));
    CHECK_THAT(guest("practise line 1"), has("line has only one level"));
    CHECK_THAT(guest("practise demo"), has("Type: practise GAME LEVEL"));

    const std::shared_ptr<const game::Game> demo = smallCatalogue().find("demo").game;
    CHECK_THAT(guest("play demo\n" + bestKeysOf(*demo->level(0)) + "\n/restart\nq\nprogress"),
               has("demo   tried, up to level 2"));
    const std::string won = guest("practise demo 2\n" + bestKeysOf(*demo->level(1)));
    CHECK_THAT(won, has("You won the game.") && !has("1st"));
    CHECK_THAT(guest("progress\ntop demo"), has("demo   tried") && has("Nobody has won it yet."));
}

TEST_CASE("playing on from a private run is private too") {
    FakeServer server;
    Visit guest{&server};
    guest("replay " + wordAfter(guest("play line private\nddd"), "To watch it: replay ") +
          "\npause\ntakeover");
    CHECK_THAT(answerTo(server, "rooms\nwho"), has("No rooms are open.") && has("in a private room"));
}

TEST_CASE("a review") {
    FakeServer server{
        game::Catalogue{{{"yard", gameOf("2 5\n\nA B 0 0\nI 0 4\nE 1 2\n")}, smallCatalogue().find("demo")}}};
    Visit guest{&server};

    SECTION("has a line for each move that lost ground, in the last run or in one that is named") {
        const std::string run = wordAfter(guest("play yard\ndawdddd"), "To watch it: replay ");
        const std::string lines =
            "Review of yard. Won in 7 keys, 3 over par (4).\nmove 2 cost 2; right was best\nmove 3 cost 1; "
            "right was best\n";
        CHECK_THAT(guest("review"), StartsWith(lines));
        CHECK_THAT(Visit{&server}("review " + lowered(run)), StartsWith(lines));
    }
    SECTION("names the move after which no win was left") {
        CHECK_THAT(
            guest("play yard\ndds\nreview"),
            has("Lost after 3 keys.\nmove 3 cost the win: no win was left after it; right was best\n"));
    }
    SECTION("leaves out what was undone or restarted") {
        CHECK_THAT(guest("play yard\nss\n/restart\ndda\n/undo\nxdd\nreview"),
                   has("Won in 4 keys: exactly par.\nNo move lost ground.\n"));
        const std::shared_ptr<const game::Game> demo = smallCatalogue().find("demo").game;
        guest(fmt::format("play demo\n{}ww\n/retry\n/undo\nw\n/retry\n{}", bestKeysOf(*demo->level(0)),
                          bestKeysOf(*demo->level(1))));
        CHECK_THAT(guest("review"), has("Won in 12 moves: exactly par."));
    }
    SECTION("says why there is none") {
        CHECK_THAT(guest("review"), has("There is nothing to review yet."));
        CHECK_THAT(guest("review NOPE"), has("There is no finished run 'NOPE'"));
        const std::string run = wordAfter(guest("host yard coop\nstart\ndddd"), "replay ");
        CHECK_THAT(guest("leave\nreview " + run), has("This needs a solo run."));
    }
    SECTION("is worked out on the solver's lane, and refused once the address has had its share") {
        guest("play yard\ndawdddd");
        CHECK_THAT(guest.client.send("review\n"), !has("move"));
        server.runtime().setCostOfJob(std::chrono::seconds{40});
        CHECK(server.runtime().runNext(Worker::Lane::Advice));
        server.runtime().setCostOfJob({});
        CHECK_THAT(guest("review"), has("move 2 cost 2") && has("The solver needs a rest."));
        CHECK_THAT(answerTo(server, "play yard\nwdddd\nreview", "elsewhere"), has("move 1 cost 1"));
    }
}

}  // namespace
}  // namespace warren::test
