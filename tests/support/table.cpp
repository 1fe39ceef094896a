#include "tests/support/table.hpp"

#include <array>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::test {

using namespace std::chrono_literals;

std::string wordAfter(const std::string& text, const std::string& label) {
    const std::size_t start = text.find(label);
    if (start == std::string::npos) {
        throw std::runtime_error{"no '" + label + "' in: " + text};
    }
    const std::string rest = text.substr(start + label.size());
    return rest.substr(0, rest.find_first_of(". :\r\n"));
}

Table::Table(std::shared_ptr<const game::Game> game, std::string mode, std::size_t players)
    : server_{game::Catalogue{{{"game", std::move(game)}}}}, mode_{std::move(mode)} {
    while (clients_.size() < players) {
        seatAnother();
    }
    for (const auto& client : clients_) {
        client->read();
    }
}

std::string Table::seatAnother() {
    const std::string name =
        std::array{"ada", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ike"}.at(clients_.size());
    TextClient& client = *clients_.emplace_back(std::make_unique<TextClient>(server_));
    std::string answer =
        client.send("name " + name + (code_.empty() ? "\nhost game " + mode_ : "\njoin " + code_) + '\n');
    const bool seated = answer.find("resume ") != std::string::npos;
    tokens_.push_back(seated ? wordAfter(answer, "resume ") : "");
    code_ = code_.empty() ? wordAfter(answer, "\nRoom ") : code_;
    return answer;
}

void Table::start() {
    (*this)[room().seating().host()].send("start\n");
    server_.wait(room().setup().mode == match::Mode::Coop ? 0s : 3s);
}

std::string Table::play(std::size_t seat, std::string_view keys) {
    std::string output;
    for (const char key : keys) {
        output += (*this)[seat].send({&key, 1});
        server_.wait(100ms);
    }
    return output + (*this)[seat].send("\n");
}

std::string Table::status() {
    Frame frame;
    drawMatch(frame, ui::viewOf(room()), room().run()->match().viewpoint(0), 1000);
    const std::string line = plainText(frame.header.back());
    std::vector<std::string> words;
    for (std::string_view rest = line; !rest.empty();) {
        words.emplace_back(takeWord(rest));
    }
    return join(words, " ");
}

std::string Table::frameOf(std::size_t seat) {
    Frame frame;
    drawMatch(frame, ui::viewOf(room()), seat, kUsualWidth);
    std::string text;
    appendText(text, frame);
    return text;
}

}  // namespace warren::test
