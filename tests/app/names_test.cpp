#include <set>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using NamePair = std::pair<std::string, std::string>;

TEST_CASE("names that look the same are one name, in use or claimed") {
    auto [one, other] = GENERATE(
        NamePair{"tomas", "TOMAS"}, NamePair{"tomas", "t\u043Emas"}, NamePair{"Tomas", "\u0422omas"},
        NamePair{"tomas", "tomas\uFE0F"}, NamePair{"Jos\u00E9", "Jose\u0301"}, NamePair{"Émile", "émile"},
        NamePair{"Иван", "иВАН"}, NamePair{"ΟΔΥΣΣΕΥΣ", "οδυσσευς"}, NamePair{"ada", "ａｄａ"},
        NamePair{"Straße", "STRASSE"}, NamePair{"Paul", "PauI"}, NamePair{"paul", "Pau1"},
        NamePair{"Oli", "0li"}, NamePair{"\u0645\u0647\u200C\u0633\u0627", "\u0645\u0647\u0633\u0627"});
    if (GENERATE(false, true)) {
        std::swap(one, other);
    }
    FakeServer server;
    {
        TextClient holder{server};
        CHECK_THAT(holder.send("name " + one + '\n'), has("You are " + one));
        CHECK_THAT(answerTo(server, "name " + other), has("already called"));
        CHECK_THAT(answerTo(server, "mute " + other), has("You no longer hear " + one));
        holder.send("claim\n");
    }
    CHECK_THAT(answerTo(server, "name " + other), has("has been claimed"));
}

TEST_CASE("names that only resemble each other are two") {
    const auto [one, other] =
        GENERATE(NamePair{"amie", "arnie"}, NamePair{"ian", "lan"}, NamePair{"Ali", "All"},
                 NamePair{"bob0", "bobo"}, NamePair{"José", "Jose"}, NamePair{"世界", "世间"});
    FakeServer server;
    claimName(server, one);
    CHECK_THAT(answerTo(server, "name " + other), has("You are " + other));
}

TEST_CASE("a name") {
    FakeServer server;
    SECTION("has nothing blank in it") {
        for (const std::string name : {"\u3164", "tomas\u3164", "a\u2800", "a\u00A0b", "a\u200Bb", "a\u200Cb",
                                       "\u200Da", "\uFE0F", "\u0301a", "a\u00AD", "a\u2060", "\uFFA0"}) {
            CHECK_THAT(answerTo(server, "name " + name + "\nname"),
                       has("You are guest") && !has("You are " + name));
        }
    }
    SECTION("has the joiners that its script needs") {
        // Persian, Sinhala, Malayalam with a joiner at its end, and a joined emoji.
        for (const std::string name :
             {"\u0639\u0644\u06CC\u200C\u0631\u0636\u0627", "\u0DC1\u0DCA\u200D\u0DBB\u0DD3",
              "\u0D05\u0D35\u0D28\u0D4D\u200D", "👩\u200D💻"}) {
            CHECK_THAT(answerTo(server, "claim " + name), has("The name " + name + " is yours."));
        }
    }
    SECTION("is no address, which a ban would take it for") {
        CHECK_THAT(answerTo(server, GENERATE("name 192.0.2.1", "name ::1", "name 1:2::/64")),
                   has("cannot be an IP address"));
    }
    SECTION("does not pose as a guest's or a computer player's") {
        for (const std::string name :
             {"guest99", "GUEST_7", "guestl", "gu\u0435st5", "ｇｕｅｓｔ５", "hardbot1", "hardbotI",
              "HardBot", "easyb0t2", "ghost1", "gh\u043Est#1"}) {
            CHECK_THAT(answerTo(server, "name " + name), has("looks like a guest's"));
            CHECK_THAT(answerTo(server, "claim " + name), has("looks like a guest's"));
        }
        for (const std::string name : {"guest", "ghost", "ghostly", "guesthouse2", "robot1"}) {
            CHECK_THAT(answerTo(server, "name " + name), has("You are " + name));
        }
    }
}

TEST_CASE("no guest's name is given out twice, over stops and crashes") {
    FakeServer server;
    std::set<std::string> given;
    const auto greet = [&given](FakeServer& where, int guests) {
        for (; guests > 0; --guests) {
            REQUIRE(given.insert(wordAfter(TextClient{where}.greeting(), "Welcome, ")).second);
        }
    };
    greet(server, 3);
    server.restart(smallCatalogue());
    CHECK_THAT(TextClient{server}.greeting(), has("Welcome, guest4."));
    greet(server, GENERATE(1, 1200));

    FakeServer afterCrash;
    afterCrash.stop();
    std::filesystem::copy(
        server.folder(), afterCrash.folder(),
        std::filesystem::copy_options::overwrite_existing | std::filesystem::copy_options::recursive);
    afterCrash.restart(smallCatalogue());
    greet(afterCrash, 3);
}

// The columns at which that word starts, in the lines that have it.
std::set<int> columnsOf(const std::string& text, std::string_view word) {
    std::set<int> columns;
    for (const std::string_view line : split(text, '\n')) {
        if (const std::size_t at = line.find(word); at != std::string_view::npos && line.starts_with("  ")) {
            columns.insert(displayWidth(line.substr(0, at)));
        }
    }
    return columns;
}

TEST_CASE("columns line up for the widest names") {
    const std::string wide = "一二三四五六七八九十一二三四五六";
    FakeServer server;
    for (const std::string& name : {std::string{"ada"}, std::string{"Jose\u0301"}, wide}) {
        winLine(server, name, "ddd", std::chrono::seconds{1});
    }
    CHECK(columnsOf(answerTo(server, "top line"), " 3 keys") == std::set{43});

    TextClient ada{server};
    TextClient other{server};
    const std::string code = wordAfter(ada.send("name ada\nhost line coop\n"), "\nRoom ");
    other.send("name " + wide + "\nhost line coop\n");
    CHECK(columnsOf(answerTo(server, "who"), "waiting for") == std::set{36});
    CHECK(columnsOf(answerTo(server, "rooms"), " line").size() == 1);
    other.send("leave\njoin " + code + '\n');
    CHECK(columnsOf(ada.send("start\nddd\n"), " point").size() == 1);
}

}  // namespace
}  // namespace warren::test
