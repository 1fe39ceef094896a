#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

TEST_CASE("stray words after a command are named, and the command is still done") {
    FakeServer server;
    TextClient client{server};
    const std::string games = client.send("games\n");
    CHECK(client.send("games foo\n") == "Ignored 'foo': 'games' takes nothing after it.\n" + games);
    CHECK_THAT(client.send("help play\n"), StartsWith("Ignored 'play'") && has("play GAME"));
    CHECK_THAT(client.send("runs all\n"), StartsWith("Ignored 'all': 'runs' takes a number from 1 to 100."));
    CHECK_THAT(client.send("runs 101\n"), StartsWith("At most 100 runs are listed."));
    CHECK(client.send("runs 100\n") == client.send("runs\n"));
    CHECK_THAT(client.send("play line\n/leave now\n"), has("Ignored 'now'") && EndsWith("warren> "));
}

}  // namespace
}  // namespace warren::test
