// warren-load tcp|web|ssh PORT PLAYERS OPENING READY_MARK KEY..., the last three in hexadecimal.
// It prints "ready", and then a line for each "burst KEYS" or "pace SECONDS" on stdin: keys sent, keys
// answered, bytes, the median and 99th percentile delay in nanoseconds, and the last answer in hexadecimal.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "tests/bench/generator/crowd.hpp"

namespace {

using warren::bench::Tally;

std::string fromHex(const std::string& digits) {
    std::string bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2) {
        bytes += static_cast<char>(std::stoi(digits.substr(i, 2), nullptr, 16));
    }
    return bytes;
}

void report(Tally tally) {
    const auto percentile = [&](std::ptrdiff_t percent) {
        const auto place = tally.delays.begin() + (std::ssize(tally.delays) * percent / 100);
        std::ranges::nth_element(tally.delays, place);
        return place->count();
    };
    const std::vector<unsigned char> last(tally.lastAnswer.begin(), tally.lastAnswer.end());
    std::cout << fmt::format("{} {} {} {} {} {:02x}\n", tally.sent, tally.delays.size(), tally.bytes,
                             percentile(50), percentile(99), fmt::join(last, ""))
              << std::flush;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::span given{argv, static_cast<std::size_t>(argc)};
    const std::vector<std::string> arguments(given.begin(), given.end());
    warren::bench::Script script{fromHex(arguments.at(4)), fromHex(arguments.at(5)), {}};
    std::transform(arguments.begin() + 6, arguments.end(), std::back_inserter(script.keys), fromHex);
    warren::bench::Crowd crowd{arguments.at(1), arguments.at(2), std::stoul(arguments.at(3)), script};
    std::cout << "ready\n" << std::flush;
    std::string command;
    for (std::size_t amount = 0; crowd.idle(), std::cin >> command >> amount;) {
        report(command == "burst" ? crowd.burst(amount) : crowd.pace(amount));
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "warren-load: " << error.what() << '\n';
    return 1;
}
