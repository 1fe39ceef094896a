#include "common/csv.hpp"

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("a CSV field stays text in a spreadsheet") {
    for (const std::string text :
         {"=1+1", "+x", "-x", "@SUM(A1)", "＝1", "007", "1e5", "1/2", "TRUE", "May5", "sept-2"}) {
        CHECK(csvText(text) == "\"'" + text + '"');
    }
    for (const std::string text : {"ada", "Zoë", "世界", "may", "mayor5", "a,b", "a;=1", ""}) {
        CHECK(csvText(text) == '"' + text + '"');
    }
    CHECK(csvText("a\"b\r\n") == "\"a\"\"b??\"");
}

}  // namespace
}  // namespace warren::test
