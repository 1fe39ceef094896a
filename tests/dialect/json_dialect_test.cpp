#include <fmt/core.h>

#include <boost/json/parse.hpp>

#include "common/text.hpp"
#include "server/game/load.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* kMoveRight = "{\"move\": \"right\"}\n";

std::string commandLine(std::string_view command) {
    return fmt::format("{{\"do\": \"{}\"}}\n", command);
}

std::vector<boost::json::value> messagesIn(std::string_view text, std::string_view type) {
    std::vector<boost::json::value> messages;
    for (const std::string_view line : split(text, '\n')) {
        if (boost::json::value message = boost::json::parse(line); message.at("type").as_string() == type) {
            messages.push_back(std::move(message));
        }
    }
    return messages;
}

std::string fieldIn(std::string_view text, std::string_view pointer) {
    return std::string{messagesIn(text, "reply").at(0).at_pointer(pointer).as_string()};
}

game::Catalogue crowdedCatalogue() {
    std::string text = "100 100\n\nA B 0 0\n";
    for (int cell = 1; cell < 10'000; ++cell) {
        text += fmt::format("I {} {}\n", cell / 100, cell % 100);
    }
    return game::Catalogue{{{"crowded", game::loadFiles({{"game.txt", text}})}}};
}

TEST_CASE("a bot is ranked with the scripts at any pace, even if text finishes its game after a restart") {
    const bool finishesInText = GENERATE(false, true);
    FakeServer server;
    std::string token;
    {
        TextClient bot{server};
        bot.send("name ada\njson 1\n");
        token = fieldIn(bot.send(commandLine("play line")), "/room/token");
        CHECK_THAT(TextClient{server}.send("who\n"), has("playing line in room") && has("(bot)"));
        server.wait(10s);
        bot.send(fmt::format("{0}{0}{1}", kMoveRight, finishesInText ? "" : kMoveRight));
        server.wait();
    }
    server.restart(smallCatalogue());
    TextClient person{server};
    person.send(finishesInText ? fmt::format("resume {}\n", token) : "\n");
    server.wait(10s);
    person.send("d\ntop line\n");
    server.wait();
    CHECK_THAT(person.read(), has("Scripts and bots\n  1st   ada"));
}

TEST_CASE("changing to JSON in a game marks the seat, and sends the game") {
    FakeServer server;
    TextClient client{server};
    client.send("play line\nd\n");
    server.wait(10s);
    CHECK(messagesIn(client.send("/json 1\n").substr(1), "state").at(0).at_pointer("/you/x") == 1);
    CHECK_THAT(client.send(fmt::format("{0}{0}", kMoveRight)), has(R"("bots":true)"));
}

TEST_CASE("a person is made the host before a bot") {
    FakeServer server;
    TextClient host{server};
    TextClient bot{server};
    TextClient person{server};
    host.send("json 1\n");
    const std::string code = fieldIn(host.send(commandLine("host line coop")), "/room/code");
    bot.send("name bo\njson 1\n" + commandLine("join " + code));
    CHECK_THAT(host.read(), has("bo (bot) takes seat 2"));
    person.send("name cy\njoin " + code + '\n');
    CHECK_THAT(host.read(), !has("made_host"));
    host.send(commandLine("leave"));
    CHECK_THAT(person.read(), has("cy is now the host"));
}

TEST_CASE("while a move waits for its turn, the states of others' moves wait with it") {
    FakeServer server{crowdedCatalogue()};
    TextClient bot{server};
    TextClient rival{server};
    bot.send("json 1\n");
    rival.send("join " + fieldIn(bot.send(commandLine("host crowded race")), "/room/code") + '\n');
    bot.send(commandLine("start"));
    server.wait(4s);
    bot.read();
    CHECK(messagesIn(bot.send(fmt::format("{0}{0}", kMoveRight)), "state").size() == 1);
    rival.send("s\n");
    CHECK(bot.read().empty());
    server.wait(100ms);
    const std::vector<boost::json::value> states = messagesIn(bot.read(), "state");
    REQUIRE(states.size() == 1);
    CHECK(states[0].at_pointer("/you/x") == 2);
    CHECK(states[0].at_pointer("/rivals/0/y") == 1);
}

TEST_CASE("a move that is still waiting at the end of the game gets its reply") {
    FakeServer server;
    TextClient host{server};
    TextClient bot{server};
    host.send("json 1\n");
    bot.send("json 1\n" +
             commandLine("join " + fieldIn(host.send(commandLine("host line race")), "/room/code")));
    host.send(commandLine("start"));
    CHECK(messagesIn(bot.send(kMoveRight), "reply").empty());
    host.send(commandLine("kick 2"));
    CHECK(fieldIn(bot.read(), "/error/code") == "not_playing");
}

TEST_CASE("a long state is sent in parts, and stays as it was while the game goes on") {
    FakeServer server{crowdedCatalogue()};
    TextClient bot{server};
    TextClient other{server};
    bot.send("json 1\n");
    other.send("join " + fieldIn(bot.send(commandLine("host crowded coop")), "/room/code") + '\n');
    bot.send(commandLine("start"));

    std::string_view move = kMoveRight;
    std::string first;
    bot.endpoint().receive(move);
    bot.endpoint().takeOutput(first);
    CHECK(first.size() < 3 * dialect::Endpoint::kHighWater);
    CHECK(bot.endpoint().isBusy());
    other.send(std::string(99, 's') + "\nsay hello\n");

    std::string second;
    bot.endpoint().takeOutput(second);
    const std::string notice = bot.endpoint().explanationOfDelay(Refusal{Reason::StoreDamaged});
    const std::string all = first + notice + second + bot.read();
    const std::vector<boost::json::value> states = messagesIn(all, "state");
    REQUIRE(states.size() == 2);
    CHECK(states[0].at("items").as_array().size() == 9'998);
    CHECK(states[1].at("items").as_array().size() == 9'998 - 99);
    CHECK(messagesIn(all, "reply").size() == 1);
    CHECK(messagesIn(all, "event").at(0).at("message") == "hello");
    bot.read();
    CHECK_THAT(bot.endpoint().explanationOfDelay(Refusal{Reason::StoreDamaged}), has("\"notice\""));
}

TEST_CASE("news for a bot that does not read is left out, and counted") {
    FakeServer server;
    TextClient bot{server};
    bot.send("json 1\n" + commandLine("play line"));
    constexpr std::size_t kAnnouncements = 2'000;
    for (std::size_t i = 0; i < kAnnouncements; ++i) {
        std::ignore = server.app().administration().announce(std::string(400, 'x'));
    }
    server.wait();
    const std::vector<boost::json::value> events = messagesIn(bot.read(), "event");
    CHECK(events.size() < kAnnouncements / 4);
    CHECK(events.back().at("count") == kAnnouncements - (events.size() - 1));
}

}  // namespace
}  // namespace warren::test
