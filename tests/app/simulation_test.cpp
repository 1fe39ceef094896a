#include <fmt/core.h>

#include <map>
#include <set>

#include "common/text.hpp"
#include "server/game/random.hpp"
#include "server/match/start_match.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;
using rooms::Room;

constexpr int kItemsInSimulation = 4;

/// Random visitors, on text and on full screens.
class Crowd {
public:
    explicit Crowd(unsigned seed) : random_{seed} {}

    [[nodiscard]] FakeServer& server() { return server_; }

    void step() {
        std::unique_ptr<TextClient>& client = clients_.at(static_cast<std::size_t>(random_.between(0, 11)));
        if (!client || client->endpoint().isClosed()) {
            client = std::make_unique<TextClient>(server_, std::to_string(++addresses_));
            client->send(random_.oneIn(4) ? "screen\r\n" : "\n");
        } else if (random_.oneIn(40)) {
            client.reset();
        } else if (random_.oneIn(6)) {
            server_.wait(random_.oneIn(60) ? 61s : std::chrono::milliseconds{random_.between(1, 1500)});
        } else {
            remember(client->send(nextInput()));
        }
    }

    void disperse() {
        clients_ = {};
        server_.wait(std::chrono::days{31});
    }

    [[nodiscard]] std::vector<const app::Visitor*> visitors() const {
        std::vector<const app::Visitor*> found;
        for (const std::unique_ptr<TextClient>& client : clients_) {
            if (client) {
                found.push_back(&client->endpoint().visitor());
            }
        }
        return found;
    }

    /// Those in memory, private and abandoned ones too, as far as they have been seen.
    [[nodiscard]] std::set<const Room*> rooms() {
        std::set<const Room*> found;
        for (const std::string& code : codes_) {
            found.insert(server_.app().rooms().find(code));
        }
        found.erase(nullptr);
        return found;
    }

private:
    std::string nextInput() {
        const auto recent = [this](const std::vector<std::string>& all) {
            return all.empty() ? "none"
                               : all[all.size() - static_cast<std::size_t>(random_.between(
                                                      1, std::min(4, static_cast<int>(all.size()))))];
        };
        switch (random_.between(0, 19)) {
            case 0:
                return std::string{"\n/host "} +
                       random_.pick(
                           std::array{"board coop", "board versus", "board race", "maze coop", "maze race"}) +
                       '\n';
            case 1:
            case 2: return "\n/join " + recent(codes_) + '\n';
            case 3:
                return (random_.oneIn(3) ? "\n/watch " + recent(codes_) : "\n/resume " + recent(tokens_)) +
                       '\n';
            case 4:
            case 5: return "\n/start\n";
            case 6:
                return std::string{"\n/"} +
                       random_.pick(std::array{"leave", "bot", "bot hard", "kick 2", "follow 1", "say hi",
                                               "name al", "play board", "hint", "undo", "q"}) +
                       '\n';
            case 7: return random_.pick(std::array{"\r", "\x1b[B\r", "\x1b[A\r", "\x1b\x1b[F", "t", "2"});
            default: return random_.pick(std::array{"w", "a", "s", "d", "dd", "ww"});
        }
    }

    void remember(const std::string& output) {
        if (output.find("To come back to it") != std::string::npos &&
            output.find("\nRoom ") != std::string::npos) {
            codes_.push_back(wordAfter(output, "\nRoom "));
            tokens_.push_back(wordAfter(output, "resume "));
        }
    }

    game::Random random_;
    FakeServer server_{game::Catalogue{{
        {"board", gameOf("4 6\n\nA B 1 1\nI 0 0\nI 3 3\nI 1 4\nI 2 5\nP 1 2\nP 3 0\nE 0 3\n")},
        {"maze",
         gameOf("0\n1 1\nright\nM 5 5\nM 4 4\nP 0 right 1 up\nI 0 1 3\nI 0 3 1\nI 0 2 2\nI 1 2 2\nN 40\n")},
    }}};
    std::array<std::unique_ptr<TextClient>, 12> clients_;
    std::vector<std::string> codes_;
    std::vector<std::string> tokens_;
    int addresses_ = 0;
};

std::string textOf(const match::Match& match, match::Seat seat) {
    Frame frame;
    match.draw(frame, seat, game::Camera::Exact);
    std::string text = fmt::format("{} {} {}\n", match.isOver(), match.standing(seat).score,
                                   static_cast<int>(match.standing(seat).state));
    appendText(text, frame);
    return text;
}

void checkSeats(Crowd& crowd) {
    std::set<std::pair<const Room*, match::Seat>> seats;
    std::set<std::string> names;
    for (const app::Visitor* visitor : crowd.visitors()) {
        const players::Player& player = visitor->player();
        REQUIRE(names.insert(lowered(player.name)).second);
        if (const auto seat = visitor->seat()) {
            REQUIRE(seats.emplace(visitor->room(), *seat).second);
            REQUIRE(visitor->room()->seating().at(*seat).player == player.id);
        }
        if (const Room* room = visitor->room()) {
            const rooms::Seating& seating = room->seating();
            REQUIRE(crowd.server().app().rooms().find(room->code()) == room);
            REQUIRE(std::ranges::count(seating.occupants(), player.id, &rooms::Occupant::player) +
                        std::ranges::count(seating.watchers(), player.id) ==
                    1);
            REQUIRE(seating.at(seating.host()).isConnected() == seating.isAttended());
        }
    }
}

// What is saved gives the same game. Each item is either on the map, or was taken by exactly one event.
void checkReplay(const Room& room, FakeServer& server) {
    const match::Run& run = *room.run();
    if (!run.isOver()) {
        server.store().runs().save(run.id(), {run.record()}, "");  // So that a read finds its latest events.
    }
    const match::RunRecord saved = server.savedRun(run.id());
    const auto replay = replayed(saved, 0);
    const auto itemsLeft = [&](match::Seat seat) {
        return std::stoi(wordAfter(textOf(*replay, seat), "Items remaining: "));
    };
    std::map<match::Seat, int> takenByWorld;
    for (const match::Event& event : saved.events) {
        REQUIRE_FALSE(replay->isOver());
        if (!event.isKey()) {
            replay->apply(event);
            continue;
        }
        const int before = itemsLeft(event.seat);
        const int score = replay->standing(event.seat).score;
        replay->apply(event);
        const int taken = before - itemsLeft(event.seat);
        REQUIRE((taken == 0 || (taken == 1 && replay->standing(event.seat).score > score)));
        takenByWorld[room.setup().mode == match::Mode::Race ? event.seat : 0] += taken;
    }
    REQUIRE(replay->players() == run.match().players());
    for (const match::Seat seat : replay->players()) {
        REQUIRE(textOf(*replay, seat) == textOf(run.match(), seat));
        REQUIRE(itemsLeft(seat) + takenByWorld[room.setup().mode == match::Mode::Race ? seat : 0] ==
                kItemsInSimulation);
    }
}

TEST_CASE("thousands of random joins, keys, drops and resumes keep the invariants") {
    Crowd crowd{GENERATE(range(1U, 7U))};
    std::set<match::Mode> modesReplayed;
    for (int step = 1; step <= 2000; ++step) {
        crowd.step();
        checkSeats(crowd);
        for (const Room* room : step % 50 == 0 ? crowd.rooms() : std::set<const Room*>{}) {
            if (room->run() != nullptr && room->setup().mode != match::Mode::Solo) {
                checkReplay(*room, crowd.server());
                modesReplayed.insert(room->setup().mode);
            }
        }
    }
    CHECK_FALSE(modesReplayed.empty());
    crowd.disperse();
    const app::App& app = crowd.server().app();
    CHECK(app.rooms().count() == 0);
    CHECK(app.players().all().empty());
    CHECK(app.names().isEmpty());
    CHECK(crowd.server().savedRooms() == 0);
}

}  // namespace
}  // namespace warren::test
