#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "tests/fuzz/targets.hpp"

namespace warren::fuzz {

void require(bool holds, std::string_view promise) {
    if (!holds) {
        std::cerr << "broken: " << promise << '\n';
        std::abort();
    }
}

void requirePrintable(std::string_view text) {
    for (const std::string_view line : split(text, '\n')) {
        require(printable(line) == line, "no control character reaches a terminal");
    }
}

void requirePrintable(const Frame& frame) {
    std::string text;
    appendText(text, frame);
    requirePrintable(text + plainText(layOut(frame, {24, 80})));
}

}  // namespace warren::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace warren::fuzz;
    static const auto kTarget = [] {
        const std::map<std::string_view, void (*)(std::string_view)> targets{
            {"picture", picture},       {"game", gameFile},        {"run", runFile},
            {"text", textDialect},      {"screen", screenDialect}, {"client", clientMessages},
            {"server", serverMessages}, {"page", pageMessages},    {"ssh", sshSession},
            {"http", httpRequest},      {"json", jsonDialect},     {"request", jsonRequest}};
        const char* name = std::getenv("WARREN_FUZZ");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
        require(name != nullptr && targets.contains(name), "WARREN_FUZZ names a target");
        return targets.at(name);
    }();
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libFuzzer gives unsigned bytes.
    kTarget({reinterpret_cast<const char*>(data), size});
    return 0;
}
