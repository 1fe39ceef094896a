#include "tests/support/visits.hpp"

#include <fmt/core.h>

#include "server/ui/admin_console.hpp"
#include "tests/support/table.hpp"

namespace warren::test {

std::string answerTo(FakeServer& server, const std::string& command, const std::string& address) {
    TextClient client{server, address};
    const std::string atOnce = client.send(command + '\n');
    server.wait();
    return atOnce + client.read();
}

std::string winLine(FakeServer& server, const std::string& name, const std::string& keys,
                    std::chrono::milliseconds time, const std::string& how) {
    TextClient client{server};
    client.send(fmt::format("name {}\n{}\n", name, how));
    server.wait(time);
    std::string output = client.send(keys + '\n');
    server.wait();
    output += client.read();
    return output.substr(output.find("Final score: 1\n") + std::string_view{"Final score: 1\n"}.size());
}

std::string claimName(FakeServer& server, const std::string& name, const std::string& address) {
    return wordAfter(answerTo(server, "claim " + name, address), "elsewhere: login ");
}

std::string adminAnswerTo(FakeServer& server, const std::string& line) {
    using enum ui::AdminConsole::Part::Kind;
    std::string text;
    std::optional<ui::AdminConsole::Part::Kind> last;
    const auto addressOf = [](std::string_view word) {
        return word.find('.') != std::string_view::npos ? std::optional{std::string{word}} : std::nullopt;
    };
    const auto take = [&](const ui::AdminConsole::Part& part) {
        text += (part.kind == Refusal ? "refused: " : "") + part.text;
        last = part.kind;
    };
    ui::AdminConsole console{server.app().administration(),
                             {addressOf, [](const std::string& /*text*/) {}, take}};
    console.run(line);
    for (int turns = 0; turns < 1000 && (!last || last == More); ++turns) {
        if (std::exchange(last, std::nullopt) == More) {
            console.sendMore();
        }
        server.wait(std::chrono::milliseconds{last ? 0 : 10});
    }
    return text;
}

}  // namespace warren::test
