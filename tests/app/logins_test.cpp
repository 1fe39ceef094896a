#include <fmt/core.h>

#include "common/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a claimed name") {
    FakeServer server;
    winLine(server, "ada", "wddd", 2s);
    const std::string claimed = answerTo(server, "name ada\nclaim");
    const std::string key = wordAfter(claimed, "elsewhere: login ");
    CHECK_THAT(claimed, has("The name ada is yours. To log in elsewhere: login " + key + '\n'));
    CHECK(key.size() == 20);
    server.restart(smallCatalogue());

    SECTION("cannot be taken, and neither can its score") {
        CHECK_THAT(answerTo(server, "name ADA\nclaim ada"), !has("You are") && !has("is yours."));
        winLine(server, "ada", "ddd", 1s);
        CHECK_THAT(answerTo(server, "top line"), has("ada                   4 keys"));
    }
    SECTION("comes back with its key, however that is typed, and several times at once") {
        TextClient first{server};
        CHECK(first.send("login " + key + '\n') == "You are ada.\nwarren> ");
        CHECK(answerTo(server, "LOGIN login " + lowered(key.substr(0, 10) + " - " + key.substr(10))) ==
              "You are ada.\nwarren> ");
        CHECK_THAT(first.send("name bo\n"), has("logged in as ada"));
        CHECK_THAT(first.send("logout\nname bo\n"), has("You are guest") && has("You are bo."));
        CHECK_THAT(answerTo(server, "login " + key), has("You are ada."));
    }
    SECTION("is not won under by a device that has lost it meanwhile") {
        NativeClient thief{server, {Display::FullScreen, "", "login " + key, true}};
        thief.type("\x1b[F\x1b[A\rq");
        adminAnswerTo(server, "new-key ada");
        thief.type("uddd");
        CHECK_THAT(answerTo(server, "runs"), has("line, solo: guest"));
    }
    SECTION("has its key stored only as a hash") {
        CHECK(databaseOf(server.folder()).column("SELECT hash FROM login_keys") ==
              std::vector{players::hashOfLogin(key)});
    }
    SECTION("has one seat in a room, which moves to the device that joins") {
        TextClient laptop{server};
        TextClient phone{server, "elsewhere"};
        const std::string opened = laptop.send("login " + key + "\nhost line coop\nlock\n");
        const std::string code = wordAfter(opened, "\nRoom ");
        CHECK_THAT(phone.send("login " + key + "\njoin " + code + '\n'),
                   has("1 ada (host)") && !has("2 ada"));
        CHECK_THAT(laptop.read(), has("resumed from another connection"));
        CHECK_THAT(answerTo(server, "resume " + wordAfter(opened, "resume ")), has("No seat is kept"));
        phone.send("unlock\n");
        CHECK_THAT(answerTo(server, "join " + code + "\nlogin " + key), has("ada has another seat"));
    }
    SECTION("comes back with a seat's token, which gives no say over its keys") {
        const std::string token = wordAfter(answerTo(server, "login " + key + "\nhost line coop"), "resume ");
        server.restart(smallCatalogue());
        const std::string back = answerTo(server, "resume " + token + "\nname\nlink\ndevices\nrevoke 1");
        CHECK_THAT(back, has("You are ada.") && has("A token brings back only your name") &&
                             !has("login " + key) && !has("within 10"));

        answerTo(server, "login " + key + "\nrevoke 1");
        CHECK_THAT(answerTo(server, "resume " + token + "\nname"), has("You are guest"));
    }
}

TEST_CASE("a token that was handed on does not bring back the name of whoever used it") {
    FakeServer server;
    const std::string login = "login " + claimName(server, "ada", "home") + '\n';
    TextClient host{server};
    const std::string code = wordAfter(host.send("host line coop\n"), "\nRoom ");
    const std::string token =
        wordAfter(answerTo(server, GENERATE(as<std::string>{}, "join ", "watch ") + code), "resume ");
    const std::string resume = "resume " + token + '\n';
    auto ada = std::make_unique<TextClient>(server, "home");
    REQUIRE_THAT(ada->send(GENERATE(false, true) ? login + resume : resume + login),
                 has("You are ada.") && has("To come back"));
    if (GENERATE(false, true)) {
        ada.reset();
    }
    CHECK_THAT(answerTo(server, resume + "name"), has("To come back") && has("You are guest"));
}

TEST_CASE("a guest who claims or logs in keeps what they have just won") {
    FakeServer server;
    winLine(server, "ada", "wddd", 2s);
    const std::string becomeAda = GENERATE(false, true) ? "login " + claimName(server, "ada") : "claim ada";
    TextClient guest{server};
    CHECK_THAT(guest.send("claim\nplay line\n"), has("Choose a name of your own first"));
    server.wait(1s);
    guest.send("ddd\n" + becomeAda + '\n');
    CHECK_THAT(answerTo(server, "top line"), has("1st   ada                   3 keys") && !has("2nd"));
    CHECK_THAT(adminAnswerTo(server, "results"), !has("guest"));
}

TEST_CASE("a link") {
    FakeServer server;
    TextClient laptop{server};
    const std::string key = wordAfter(laptop.send("claim ada\n"), "login ");
    const std::string code =
        wordAfter(laptop.send("link\n"), "On the other device, within 10 minutes: login ");
    CHECK(code.size() == 8);

    SECTION("works once, and gives the device a key of its own") {
        server.wait(10min - 1s);
        TextClient phone{server};
        const std::string linked = phone.send("login " + code + '\n');
        CHECK_THAT(linked, StartsWith("You are ada.\n"));
        CHECK_THAT(answerTo(server, "login " + code), has("No such key or code"));
        CHECK(phone.send("devices\n") ==
              "  1  made 2030-01-01, last used 2030-01-01 00:00 UTC\n"
              "  2  made 2030-01-01, last used 2030-01-01 00:09 UTC (this one)\nwarren> ");

        CHECK_THAT(laptop.send("revoke 3\nrevoke x\nrevoke 2\nname\n"),
                   has("You have no key 3") && has("Which key?") && has("Key 2 no longer works.") &&
                       has("You are ada."));
        CHECK_THAT(phone.read(), has("You have been logged out of ada."));
        CHECK_THAT(answerTo(server, "login " + wordAfter(linked, "login ")), has("No such key"));
    }
    SECTION("ends after ten minutes") {
        server.wait(10min);
        CHECK_THAT(answerTo(server, "login " + code), has("No such key or code"));
    }
    SECTION("ends with the next one") {
        laptop.send("link\n");
        CHECK_THAT(answerTo(server, "login " + code), has("No such key or code"));
    }
    SECTION("ends with the key that made it, whose place a new one takes if it was the only one") {
        const std::string newKey = wordAfter(laptop.send("revoke 1\n"), "From now on: login ");
        CHECK_THAT(answerTo(server, "login " + code + "\nlogin " + key), !has("You are"));
        CHECK_THAT(answerTo(server, "login " + newKey), has("You are ada."));
    }
    SECTION("cannot be guessed quickly, on any number of connections, and that locks no key out") {
        for (int guess = 0; guess < 10; ++guess) {
            CHECK_THAT(answerTo(server, "login AAAAAAAA", "pest"), has("No such key or code"));
        }
        CHECK_THAT(answerTo(server, "login " + code, "pest"), has("Too many wrong codes"));
        CHECK_THAT(answerTo(server, "login " + key, "pest"), has("You are ada."));
        CHECK_THAT(answerTo(server, "login " + code), has("You are ada."));
    }
    SECTION("is refused once the name has twenty keys") {
        for (int keys = 1; keys < 20; ++keys) {
            answerTo(server, "login " + wordAfter(laptop.send("link\n"), "login "));
        }
        CHECK_THAT(laptop.send("link\n"), has("at most 20 keys"));
    }
}

TEST_CASE("one address claims names for several classes, and no more") {
    FakeServer server;
    for (int pupil = 0; pupil < 200; ++pupil) {
        REQUIRE_THAT(answerTo(server, fmt::format("claim pupil{}", pupil)), has("is yours"));
    }
    CHECK_THAT(answerTo(server, "claim more"), has("claimed too many names"));
    CHECK_THAT(answerTo(server, "claim more", "elsewhere"), has("is yours"));
}

TEST_CASE("a key is not shown before it is saved") {
    FakeServer server;
    TextClient client{server};
    std::string_view line = "claim ada\n";
    client.endpoint().receive(line);
    CHECK(server.store().gate().shutAmong(client.endpoint().visitor().tickets()) != 0);
    server.runStore();
    CHECK(server.store().gate().shutAmong(client.endpoint().visitor().tickets()) == 0);
}

}  // namespace
}  // namespace warren::test
