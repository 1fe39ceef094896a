#include "server/ui/parser.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

TEST_CASE("'runs' lists as many as are asked for, up to its limit") {
    FakeServer server;
    TextClient client{server};
    for (int i = 0; i < 101; ++i) {
        client.send("play line\nddd\n");
    }
    for (const auto& [line, count] : {std::pair{"runs\n", 20},
                                      {"runs 3\n", 3},
                                      {"runs 010\n", 10},
                                      {"runs 100\n", 100},
                                      {"runs 101\n", 100},
                                      {"runs 99999999999\n", 100},
                                      {"runs 0\n", 20},
                                      {"runs -1\n", 20},
                                      {"runs all\n", 20}}) {
        CAPTURE(line);
        const std::string answer = client.send(line);
        int listed = 0;
        for (std::size_t at = 0; (at = answer.find("won the game", at)) != std::string::npos; ++at) {
            ++listed;
        }
        CHECK(listed == count);
    }
}

}  // namespace
}  // namespace warren::test
