#include <fmt/core.h>

#include "tests/support/author.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/table.hpp"
#include "tests/support/typed_client.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

std::string laneOf(int length, const std::string& title = "Lane") {
    return fmt::format("# {}\n1 {}\n\no O 0 0\nI 0 {}\n", title, length + 1, length);
}

// It is one column wide.
std::string titleOfBytes(std::size_t bytes) {
    std::string title = "a";
    while (title.size() < bytes) {
        title += "\u0301";
    }
    return title;
}

/// A claimed name on a server that allows publishing.
class Publisher : public TypedClient {
public:
    Publisher(FakeServer& server, const std::string& name)
        : TypedClient{server}, key_{claimName(server, name)} {
        allowPublishing(server);
        run<app::LoggedIn>(app::LogIn{key_});
    }

    [[nodiscard]] const std::string& key() const { return key_; }

    std::optional<Reason> publish(const std::string& name, const Files& files, bool isUnlisted = false) {
        for (const auto& [path, text] : files) {
            if (const std::optional<Reason> why = refusalOf(app::Upload{path, text})) {
                return why;
            }
        }
        return refusalOf(app::Publish{name, isUnlisted ? std::optional{false} : std::nullopt});
    }

    std::optional<Reason> publishBoard(const std::string& name, const std::string& text,
                                       bool isUnlisted = false) {
        return publish(name, {{"game.txt", text}}, isUnlisted);
    }

    /// Opens the editor and leaves a draft. Returns its code, or nothing if it has to wait.
    std::string leaveDraftOf(FakeServer& server, const std::string& what) {
        goFullScreen();
        begin(app::Edit{what});
        server.wait();
        if (visitor().editor() == nullptr) {
            return "";
        }
        visitor().editor()->noteUnsaved();
        const std::string code = visitor().editor()->saving().code;
        run(app::Leave{});
        return code;
    }

private:
    std::string key_;
};

TEST_CASE(
    "a published game has par, scores, ghosts and rooms; a new version keeps its name and old replays") {
    FakeServer server;
    {
        Publisher ann{server, "ann"};
        REQUIRE(!ann.publishBoard("Lane", laneOf(3)));
        const std::string run = wordAfter(winLine(server, "bo", "ddd", 2s, "play BY/ann/lane"), "replay ");
        TextClient reader{server};
        reader.send("top by/ann/lane\n");
        server.wait();
        CHECK_THAT(reader.read(), has("Scores for by/ann/lane: par 3 keys") && has("bo"));
        CHECK_THAT(answerTo(server, "ghost by/ann/lane"), has("ghost"));
        CHECK_THAT(answerTo(server, "host by/ann/lane coop"), has("coop, by/ann/lane"));

        REQUIRE(!ann.publishBoard("lane", laneOf(5)));
        const auto page = ann.run<storage::PublishedPage>(app::ListPublished{});
        REQUIRE(page.games.size() == 1);
        CHECK(page.games[0].version == 2);
        CHECK(page.games[0].par == 5);
        CHECK_THAT(answerTo(server, "replay " + run), has("*o  $*"));
    }
    server.restart(smallCatalogue());
    CHECK_THAT(answerTo(server, "play by/ann/lane"), has("*o    $*"));
}

TEST_CASE("an unlisted game is in no list, nor are its rooms, runs and copies") {
    FakeServer server;
    Publisher ann{server, "ann"};
    REQUIRE(!ann.publishBoard("secret", laneOf(3), true));
    const std::string run = wordAfter(winLine(server, "bo", "ddd", 2s, "play by/ann/secret"), "replay ");
    std::deque<TextClient> players;
    for (const std::string& command : std::vector<std::string>{
             "play by/ann/secret", "host by/ann/secret coop", "try by/ann/secret race", "ghost by/ann/secret",
             "ghost " + run, "host line coop\ngame by/ann/secret"}) {
        CHECK_THAT(players.emplace_back(server).send(command + '\n'), has("To come back to it"));
    }
    Author copier{server, "by/ann/secret", claimName(server, "cy")};
    copier.chooseInMenu("Publish  ");
    CHECK_THAT(copier.draw("copy\r"), has("By cy, after ann:"));
    CHECK_THAT(answerTo(server, "published\npublished popular\nrooms\nwho\nruns\ngames"),
               !has("secret") && has("by/cy/copy"));
    CHECK(ann.run<storage::PublishedPage>(app::ListPublished{storage::PublishedPage::Order::Own})
              .games.size() == 1);

    TextClient guesser{server, "elsewhere"};
    for (int guess = 0; guess < 10; ++guess) {
        CHECK_THAT(guesser.send(fmt::format("play by/ann/{}\n", guess)), has("No game is published as"));
    }
    CHECK_THAT(guesser.send("play by/ann/secret\n"), has("Too many wrong"));
}

TEST_CASE("an unlisted twin of a game shows none of that game's private runs") {
    FakeServer server;
    Publisher ann{server, "ann"};
    REQUIRE(!ann.publishBoard("open", laneOf(3)));
    REQUIRE(!Publisher{server, "mal"}.publishBoard("twin", laneOf(3), true));
    const std::string hidden =
        wordAfter(winLine(server, "vic", "ddd", 2s, "play by/ann/open private"), "replay ");
    const std::string shown = wordAfter(winLine(server, "bo", "ddd", 3s, "play by/mal/twin"), "replay ");
    TextClient reader{server};
    reader.send("top by/mal/twin\n");
    server.wait();
    CHECK_THAT(reader.read(), has("vic") && !has(hidden) && has(shown));
}

TEST_CASE("a new version stays unlisted unless it is asked not to, and another draft cannot take its name") {
    FakeServer server;
    Publisher ann{server, "ann"};
    REQUIRE(!ann.publishBoard("my-lane", laneOf(3), true));
    REQUIRE(!ann.publishBoard("my-lane", laneOf(4)));
    CHECK_THAT(answerTo(server, "published"), !has("my-lane"));
    ann.run(app::Upload{"game.txt", laneOf(5)});
    CHECK(ann.run<storage::Publication>(app::Publish{"my-lane", true}).isListed);

    Author other{server, "orbs", ann.key()};
    CHECK_THAT(other.draw("d PMy Lane!\r"), has("Another game of yours is by/ann/my-lane"));
    Author same{server, "by/ann/my-lane", ann.key()};
    CHECK_THAT(same.draw("d P\r"), has("Version 4"));
}

TEST_CASE("the lists come in pages, and playing again and again lifts no game") {
    FakeServer server;
    Publisher ann{server, "ann"};
    for (int number = 1; number <= 16; ++number) {
        REQUIRE(!ann.publishBoard(fmt::format("g{}", number), laneOf(2)));
    }
    for (const char* address : {"a", "a", "a", "b"}) {
        answerTo(server, "play by/ann/g2", address);
        answerTo(server, "play by/ann/g3", "c");
    }
    CHECK_THAT(answerTo(server, "published"),
               has("page 1\n  by/ann/g16 ") && has("For more: published newest 2") && !has("g1 "));
    CHECK_THAT(answerTo(server, "published newest 2"), has("page 2\n  by/ann/g1 ") && !has("For more"));
    CHECK_THAT(answerTo(server, "published popular"),
               has("page 1\n  by/ann/g2   orbs     1x3       played by 2   Lane\n  by/ann/g3 "));

    Author reader{server, "orbs"};
    reader.draw("q");
    reader.choose("Made by players");
    CHECK_THAT(reader.choose("Next page"), has("page 2"));
    reader.choose("Show the most played");
    CHECK_THAT(reader.choose("by/ann/g2 "), has("par 2. Version 1, played by 2.") && !has("Withdraw"));
    CHECK_THAT(reader.choose("Open a copy"), has("*o $*") && has("par 2"));
}

TEST_CASE("an upload is refused with its reason, and can name no file") {
    FakeServer server;
    CHECK(TypedClient{server}.refusalOf(app::Upload{"game.txt", "1"}) == Reason::PublishingOff);
    Publisher ann{server, "ann"};
    CHECK(TypedClient{server}.refusalOf(app::Upload{"game.txt", "1"}) == Reason::PublishingAsGuest);
    CHECK(ann.publish("x", {}) == Reason::NothingUploaded);
    CHECK(ann.publishBoard("../x", laneOf(3)) == Reason::BadGameName);
    CHECK(ann.publishBoard("x", "1 3\n\no O 0 0\nE 0 1\nI 0 2\n") == Reason::CannotBeWon);
    CHECK(ann.publishBoard("x", "9 9\n1\n" WARREN_GAME_FILES "/demo_level1.txt\n") == Reason::BadUpload);
    CHECK(ann.publishBoard("x", laneOf(128)) == Reason::TooLarge);
    CHECK(ann.publishBoard("x", std::string(app::Publishing::kLargestUpload, '\n')) == Reason::TooLarge);
    CHECK(ann.publishBoard("x", laneOf(3, titleOfBytes(500))) == Reason::TooLarge);

    ann.run(app::PlayDaily{});
    const Files daily = ann.visitor().room()->game().files();
    ann.run(app::Leave{});
    CHECK(ann.publish("x", daily) == Reason::IsDailyPuzzle);
    CHECK(ann.run<storage::PublishedPage>(app::ListPublished{}).games.empty());

    REQUIRE(!ann.publishBoard("x", laneOf(3, "\x1b[2J {} '); DROP TABLE published; --")));
    CHECK_THAT(answerTo(server, "published"), has("  ?[2J {} '); DROP TABLE published; --\n"));
}

TEST_CASE("publishing has limits of rate, count and space") {
    FakeServer server;
    {
        Publisher ann{server, "ann"};
        for (int number = 0; number < 100; ++number) {
            REQUIRE(!ann.publishBoard(std::to_string(number), laneOf(1)));
        }
        CHECK(ann.publishBoard("0", laneOf(2)) == Reason::PublishingTooOften);
        server.wait(12s);
        CHECK(ann.publishBoard("more", laneOf(2)) == Reason::TooManyPublished);
        CHECK(!ann.publishBoard("0", laneOf(2)));
    }
    databaseOf(server.folder()).run("UPDATE published SET bytes = 1 << 20 WHERE name = 'by/ann/1'");
    server.options().mostMegabytes = 4;
    server.restart(smallCatalogue());
    CHECK(Publisher{server, "bo"}.publishBoard("x", laneOf(1)) == Reason::NoSpaceToPublish);
}

TEST_CASE("only the author or the operator withdraws a game, and forgetting a name takes all that it made") {
    FakeServer server;
    Publisher ann{server, "ann"};
    for (const char* name : {"one", "two", "three"}) {
        REQUIRE(!ann.publishBoard(name, laneOf(3)));
    }
    const std::string run = wordAfter(winLine(server, "cy", "ddd", 2s, "play by/ann/one"), "replay ");
    CHECK(Publisher{server, "bo"}.refusalOf(app::Unpublish{"by/ann/one"}) == Reason::NotAuthor);
    CHECK(TypedClient{server}.refusalOf(app::Unpublish{"by/ann/one"}) == Reason::PublishingAsGuest);
    CHECK(ann.run<app::Confirmed>(app::Unpublish{"ONE"}).name == "by/ann/one");
    CHECK(adminAnswerTo(server, "unpublish by/ann/two") == "by/ann/two is withdrawn.\n");
    CHECK_THAT(adminAnswerTo(server, "unpublish by/ann/two"), StartsWith("refused: No game is published"));
    CHECK_THAT(answerTo(server, "play by/ann/one"), has("may have been withdrawn"));
    CHECK_THAT(answerTo(server, "replay " + run), has("*o  $*"));

    Author drawing{server, "orbs", ann.key()};
    drawing.draw("d ", 2s);
    adminAnswerTo(server, "forget ann");
    drawing.draw("d ", 2s);
    CHECK(databaseOf(server.folder())
              .number("SELECT (SELECT count(*) FROM published) + (SELECT count(*) FROM drafts) + "
                      "(SELECT count(*) FROM published_players)") == 0);
}

TEST_CASE("a draft follows its author to another device, and through a restart") {
    FakeServer server;
    std::string key;
    std::string code;
    {
        Publisher ann{server, "ann"};
        key = ann.key();
        Author desk{server, "portals", key};
        CHECK_THAT(desk.draw("nNo item yet\r"), has("saving"));
        CHECK_THAT(desk.draw("", 1s), has("saved"));
        code = ann.run<storage::DraftList>(app::ListDrafts{}).at(0).code;
        CHECK(Author{server, code, claimName(server, "bo")}.goodbye().reason == CloseReason::Refused);
        CHECK(Author{server, code}.goodbye().reason == CloseReason::Refused);

        desk.draw("dd ");
        Author phone{server, code, key};
        CHECK_THAT(phone.draw(""), has("No item yet") && has("par 2"));
        CHECK_THAT(desk.screen(), has("opened on another of your devices"));
        phone.type("ddd ");
    }
    server.restart(smallCatalogue());
    allowPublishing(server);
    Author later{server, code, key};
    CHECK_THAT(later.draw(""), has("par 3"));
    later.draw("q");
    later.choose("Make a level");
    later.choose("Discard a draft");
    later.choose("No item yet");
    CHECK_THAT(later.draw("y"), has("The draft is gone"));
    CHECK(Author{server, code, key}.goodbye().reason == CloseReason::Refused);
}

TEST_CASE("drafts count in an address's stored bytes, and one that the store refuses is not lost") {
    FakeServer server;
    Publisher ann{server, "ann"};
    // Each level is charged for the longest title, so this costs about 48 KB and is quick to read.
    Files files{{"game.txt", "# " + titleOfBytes(390) + "\n9 9\n100\n"},
                {"a.txt", "0\n1 1\nup\nM 3 5\nI 0 1 3\nN 9\n"}};
    for (int level = 0; level < 100; ++level) {
        files["game.txt"] += "a.txt\n";
    }
    REQUIRE(!ann.publish("long", files));
    std::vector<std::string> codes;
    for (std::string code; codes.size() < 400 && !(code = ann.leaveDraftOf(server, "by/ann/long")).empty();) {
        codes.push_back(code);
    }
    CHECK(codes.size() > 300);
    CHECK(codes.size() < 400);
    server.wait(5s);
    CHECK(ann.visitor().editor() != nullptr);

    CHECK(databaseOf(server.folder()).number("SELECT count(*) FROM drafts") == 100);
    CHECK_THAT(Author(server, codes.back(), ann.key()).draw(""), has("Level: 1/100"));
}

// Every cell has an item, and no move is spare. With so many, the solver only ever walks to the nearest.
TEST_CASE("a level that is too hard for the solver is published once its author has won it") {
    constexpr int kSide = 34;
    constexpr Point kStart{5, 9};
    std::string level = fmt::format("0\n{} {}\nright\nM {} {}\nN {}\n", kStart.y, kStart.x, kSide + 2,
                                    kSide + 2, (kSide * kSide) - 1);
    std::string keys;
    game::Direction facing = game::Direction::Right;
    // Round a circuit: to and fro along the rows, and back up the first column.
    for (Point cell = kStart;;) {
        using enum game::Direction;
        const bool goesRight = cell.y % 2 == 1;
        game::Direction way = goesRight ? Right : Left;
        way = cell.x == (goesRight ? kSide : 2) && cell.y < kSide ? Down : way;
        way = cell.x == 1 && cell.y > 1 ? Up : way;
        cell = cell + offsetOf(way);
        if (cell == kStart) {
            break;
        }
        keys += way == facing ? "" : std::string(1, way == turnedRight(facing) ? 'd' : 'a');
        keys += 'w';
        facing = way;
        level += fmt::format("I 0 {} {}\n", cell.y, cell.x);
    }
    FakeServer server;
    Publisher ann{server, "ann"};
    REQUIRE(ann.publishBoard("tight", level) == Reason::KeptAsDraft);
    Author author{server, ann.run<storage::DraftList>(app::ListDrafts{}).at(0).code, ann.key()};
    author.chooseInMenu("Publish  ");
    CHECK_THAT(author.draw("\r"), has("too hard for the solver"));
    CHECK_THAT(author.draw('p' + keys), has("You won"));
    author.draw(
        "\rz\x15"
        "36 37\r");
    author.chooseInMenu("Publish  ");
    CHECK_THAT(author.draw("\r"), has("too hard for the solver"));
    author.draw("u");
    author.chooseInMenu("Publish  ");
    CHECK_THAT(author.draw("\r"), has("Published as by/ann/tight"));
}

}  // namespace
}  // namespace warren::test
