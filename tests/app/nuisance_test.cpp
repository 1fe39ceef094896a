#include <fmt/core.h>

#include <list>

#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// Ada hosts from home. The pest and cy are behind one router.
struct HostedRoom {
    HostedRoom() {
        const std::string opened = ada->send("name ada\nhost line coop\n");
        code = wordAfter(opened, "\nRoom ");
        adasToken = wordAfter(opened, "resume ");
        cy->send("name cy\n");
        pestsToken = wordAfter(pest->send("name pest\njoin " + code + '\n'), "resume ");
        ada->read();
    }

    std::string newcomer(const std::string& lines, const std::string& address = "school") {
        return answerTo(server, fmt::format(fmt::runtime(lines), fmt::arg("code", code)), address);
    }

    FakeServer server;
    std::unique_ptr<TextClient> ada = std::make_unique<TextClient>(server, "home");
    std::unique_ptr<TextClient> pest = std::make_unique<TextClient>(server, "school");
    std::unique_ptr<TextClient> cy = std::make_unique<TextClient>(server, "school");
    std::string code;
    std::string adasToken;
    std::string pestsToken;
};

TEST_CASE_METHOD(HostedRoom, "a kick outlives a new connection and a new name") {
    const bool restarts = GENERATE(false, true);
    SECTION("when the pest is seated") {}
    SECTION("when they have just dropped") {
        pest.reset();
    }
    SECTION("when they have just left") {
        pest->send("leave\n");
    }
    SECTION("when they have just changed their name") {
        pest->send("name angel\n");
    }
    SECTION("when they only watch") {
        pestsToken = wordAfter(pest->send("leave\nwatch " + code + '\n'), "resume ");
    }
    SECTION("when they have kept a watcher's token in reserve") {
        pestsToken = wordAfter(newcomer("watch {code}"), "resume ");
    }
    ada->send("kick pest\n");
    CHECK(ada->send("who\n") == "1 ada (host)\nwarren> ");

    if (restarts) {
        ada.reset();
        pest.reset();
        cy.reset();
        server.restart(smallCatalogue());
    }
    const std::string again = newcomer("name other\njoin {code}\nwatch {code}\nresume " + pestsToken);
    CHECK_THAT(again,
               has("Ask the host to type: admit other") && has("No seat is kept") && !has("To come back"));
    CHECK_THAT(newcomer("join {code}", "elsewhere"), has("To come back"));
}

TEST_CASE_METHOD(HostedRoom, "a kick follows a claimed name to another address") {
    const std::string key = wordAfter(pest->send("claim\n"), "login ");
    TextClient second{server, "phone"};
    second.send("login " + key + "\nwatch " + code + '\n');
    ada->send("kick pest\n");
    CHECK_THAT(second.send("join " + code + '\n'), has("sent you out of the room") && !has("To come back"));
    CHECK_THAT(newcomer("login " + key + "\njoin {code}", "elsewhere"), has("The host has sent you out"));
}

TEST_CASE_METHOD(HostedRoom, "someone who has been pardoned comes back with their token") {
    const std::string becomePest =
        GENERATE(false, true) ? "login " + wordAfter(pest->send("claim\n"), "login ") : "name pest";
    ada->send("kick pest\nadmit pest\n");
    const std::string token = wordAfter(pest->send("join " + code + '\n'), "resume ");
    pest.reset();
    SECTION("at once") {}
    SECTION("to a locked room") {
        ada->send("lock\n");
    }
    SECTION("after a restart") {
        ada.reset();
        cy.reset();
        server.restart(smallCatalogue());
    }
    CHECK_THAT(newcomer(becomePest + "\nresume " + token), has("2 pest") && !has("sent you out"));
    CHECK_THAT(newcomer("name other\njoin {code}"), has("admit other"));
}

TEST_CASE_METHOD(HostedRoom, "a kick by a number") {
    SECTION("reaches someone who has left under that name, before that seat") {
        const std::string number = GENERATE("2", "99");
        newcomer("name " + number + "\nwatch {code}\nleave", "elsewhere");
        CHECK_THAT(ada->send("kick " + number + "\nwho\n"), has(number + " had left") && has("2 pest"));
        CHECK_THAT(ada->send("kick 2\n"), has("pest was sent out"));
    }
    SECTION("reaches that seat, before a player who once had that name") {
        cy->send("join " + code + "\nname 2\nname cy\n");
        CHECK_THAT(ada->send("kick 2\n"), has("pest was sent out"));
    }
    SECTION("reaches that seat, before a name that looks like it") {
        pest->send("name I\n");
        CHECK_THAT(ada->send("kick 1\nwho\n"), has("2 I") && !has("sent out"));
    }
}

TEST_CASE_METHOD(HostedRoom, "a classmate of someone who was kicked") {
    SECTION("comes in once the host admits them, and opens the door for nobody else") {
        ada->send("kick pest\n");
        CHECK_THAT(cy->send("join " + code + '\n'), has("admit cy"));
        CHECK_THAT(ada->send("who\n"),
                   has("cy asks to come in, from the same address as pest") && has("Asking to come in: cy"));
        CHECK_THAT(ada->send("admit CY\nadmit nobody\n"),
                   has("cy may come in.") && has("Nobody here is called 'nobody'"));
        CHECK_THAT(cy->read(), has("ada has admitted you. To go in: join " + code));
        CHECK_THAT(cy->send("join " + code + "\nleave\njoin " + code + "\nleave\nname cyd\n"), !has("admit"));
        CHECK_THAT(newcomer("name cy\njoin {code}"), has("admit cy"));
    }
    SECTION("may be admitted after their client has closed") {
        ada->send("kick pest\n");
        newcomer("name di\njoin {code}");
        ada->send("admit di\n");
        CHECK_THAT(newcomer("name di\njoin {code}"), has("2 di"));
    }
    SECTION("is not new if they were seated") {
        cy->send("join " + code + '\n');
        ada->send("kick pest\n");
        CHECK_THAT(cy->send("leave\njoin " + code + '\n'), has("To come back"));
    }
    SECTION("is heard by those who had muted the pest, once admitted") {
        ada->send("mute pest\nkick pest\n");
        TextClient di{server, "school"};
        di.send("name di\njoin " + code + '\n');
        ada->send("admit di\n");
        di.send("join " + code + "\nsay hello\n");
        CHECK_THAT(ada->read(), has("<di> hello"));
    }
}

TEST_CASE_METHOD(HostedRoom, "a watcher needs the host's word for a seat, as a newcomer does") {
    cy->send("watch " + code + '\n');
    ada->send(GENERATE("kick pest\n", "lock\n"));
    CHECK_THAT(cy->send("join " + code + '\n'), has("admit cy"));
}

TEST_CASE_METHOD(HostedRoom, "nobody watches or asks to come in under the name of a player who is away") {
    pest.reset();
    ada->send(GENERATE("who\n", "lock\n"));
    CHECK_THAT(newcomer("name pest\nwatch {code}", "elsewhere"), has("A seat there is kept for pest"));
    CHECK(ada->read().empty());
}

TEST_CASE_METHOD(HostedRoom, "a muted host cannot vouch for themselves") {
    cy->send("mute ada\n");
    TextClient again{server, "home"};
    cy->send("join " + wordAfter(again.send("name other\nhost line coop\n"), "\nRoom ") + '\n');
    again.send("admit other\nsay boo\n");
    CHECK(cy->read().empty());
}

TEST_CASE_METHOD(HostedRoom, "asking to come in cannot flood the host") {
    ada->send("kick pest\n");
    std::size_t told = 0;
    for (int visit = 0; visit < 100; ++visit) {
        newcomer("join {code}");
        told += ada->read().empty() ? 0U : 1U;
    }
    CHECK(told == 10);
}

TEST_CASE_METHOD(HostedRoom, "a locked room") {
    const std::string watchersToken = wordAfter(newcomer("watch {code}"), "resume ");
    CHECK_THAT(pest->send("lock\nadmit cy\ngame demo\n"),
               has("Only the host") && !has("locked") && !has("may come"));
    CHECK_THAT(ada->send("lock\n"), has("The room is locked."));
    CHECK_THAT(newcomer("rooms\njoin {code}\nwatch {code}", "elsewhere"),
               has("2/8  locked") && has("That room is locked") && !has("To come back"));
    pest.reset();
    CHECK_THAT(newcomer("resume " + pestsToken), has("(locked): coop"));
    CHECK_THAT(newcomer("resume " + watchersToken), has("(locked): coop"));
    ada->send("admit cy\n");
    CHECK_THAT(cy->send("join " + code + '\n'), has("3 cy"));
    ada->send("unlock\n");
    CHECK_THAT(newcomer("join {code}"), has("To come back"));
}

TEST_CASE_METHOD(HostedRoom, "a host who drops is the host again on coming back") {
    ada.reset();
    CHECK_THAT(pest->send("kick ada\nname ada\n"), has("pest is now the host") &&
                                                       has("You only stand in for ada") &&
                                                       has("A seat there is kept for ada"));
    if (GENERATE(false, true)) {
        pest.reset();
        cy.reset();
        server.restart(smallCatalogue());
        pest = std::make_unique<TextClient>(server, "school");
        pest->send("resume " + pestsToken + '\n');
    }
    CHECK_THAT(newcomer("resume " + adasToken + "\nkick pest", "home"),
               has("1 ada (host)") && has("pest was sent out"));
}

TEST_CASE_METHOD(HostedRoom, "a mute outlives a new connection and a new name") {
    const std::string veteran = claimName(server, "vet", "school");
    ada->send("mute pest\n");
    pest->send("name angel\nsay one\nleave\n");
    pest.reset();
    TextClient again{server, "school"};
    again.send("name other\njoin " + code + "\nsay two\nclaim\nsay three\n");
    CHECK(ada->read().empty());
    CHECK_THAT(ada->send("who\n"), has("2 other (muted)"));

    SECTION("but not for those who were there before, or are elsewhere") {
        cy->send("join " + code + "\nsay four\n");
        newcomer("login " + veteran + "\nwatch {code}\nsay five");
        newcomer("watch {code}\nsay six", "elsewhere");
        CHECK_THAT(ada->read(), has("four") && has("five") && has("six"));
    }
    SECTION("and a new connection of the listener's") {
        ada.reset();
        ada = std::make_unique<TextClient>(server, "home");
        ada->send("resume " + adasToken + '\n');
        again.send("say four\n");
        CHECK(ada->read().empty());
    }
    SECTION("until one newcomer is unmuted, or the pest is") {
        ada->send("unmute other\n");
        again.send("say four\n");
        newcomer("watch {code}\nsay five");
        CHECK_THAT(ada->send("unmute pest\n"), has("four") && !has("five"));
        newcomer("watch {code}\nsay six");
        CHECK_THAT(ada->read(), has("six"));
    }
}

TEST_CASE("someone who speaks and goes can still be muted") {
    FakeServer server;
    TextClient ada{server, "home"};
    answerTo(server, "name pest\nsay one");
    CHECK_THAT(ada.send("mute pest\n"), has("one") && has("You no longer hear pest."));
    answerTo(server, "say two");
    CHECK(ada.read().empty());
}

TEST_CASE("a mute covers someone who is back already") {
    FakeServer server;
    TextClient ada{server, "home"};
    TextClient classmate{server};
    answerTo(server, "name pest\nsay one");
    TextClient again{server};
    ada.send("mute pest\n");
    again.send("say two\n");
    classmate.send("say three\n");
    CHECK_THAT(ada.read(), !has("two") && has("three"));
}

TEST_CASE("a mute covers a name that is claimed afterwards on the same connection") {
    FakeServer server;
    TextClient ada{server, "home"};
    const std::string key = claimName(server, "pest");
    TextClient pest{server};
    pest.send("login " + key + '\n');
    ada.send("mute pest\n");
    answerTo(server, "login " + wordAfter(pest.send("logout\nclaim angel\n"), "login ") + "\nsay boo");
    CHECK(ada.read().empty());
}

TEST_CASE("one address cannot make the server forget others' mutes") {
    FakeServer server;
    TextClient pest{server};
    pest.send("name pest\n");
    const std::string login = "login " + claimName(server, "ada", "home") + '\n';
    answerTo(server, login + "mute pest", "home");
    for (int visit = 0; visit < 1000; ++visit) {
        answerTo(server, "mute pest");
    }
    TextClient ada{server, "home"};
    ada.send(login);
    pest.send("say boo\n");
    CHECK(ada.read().empty());
}

TEST_CASE("classmates who arrive in turn can each say hello") {
    FakeServer server;
    std::list<TextClient> pupils;
    while (pupils.size() < 30) {
        REQUIRE_THAT(pupils.emplace_back(server).send("say hello\n"), has("> hello"));
    }
}

TEST_CASE("the limit on chat outlives a new connection and a new name") {
    FakeServer server;
    TextClient classmate{server};
    auto pest = std::make_unique<TextClient>(server);
    for (int line = 0; line < 10; ++line) {
        REQUIRE_THAT(pest->send("say hello\n"), !has("too fast"));
    }
    SECTION("if they leave just in time") {
        pest.reset();
    }
    SECTION("if they stay connected") {
        CHECK_THAT(pest->send("say hello\n"), has("too fast"));
    }
    CHECK_THAT(answerTo(server, "name other\nsay hello"), has("too fast"));
    CHECK_THAT(classmate.send("say hi\n"), has("> hi"));
    CHECK_THAT(answerTo(server, "say hi", "elsewhere"), has("> hi"));
    server.wait(1s);
    CHECK_THAT(answerTo(server, "say hi"), has("> hi"));
}

}  // namespace
}  // namespace warren::test
