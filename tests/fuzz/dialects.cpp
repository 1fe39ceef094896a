#include <array>
#include <optional>

#include "server/rooms/room.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/clients.hpp"

namespace warren::fuzz {
namespace {

// These direct the scene, and are not sent.
constexpr char kReconnect = '\x1c';
constexpr char kRoomCode = '\x1d';
constexpr char kOtherSpeaks = '\x1e';
constexpr char kSecondPasses = '\x1f';
constexpr std::string_view kDirections = "\x1c\x1d\x1e\x1f";

/// Two clients who send the input between them, and a bystander who hears them in the lobby or a room.
class Scene {
public:
    Scene(std::string_view opening, bool isNative) : opening_{opening}, isNative_{isNative} {
        bystander_.send("\n");
    }

    void play(std::string_view input) {
        while (!input.empty()) {
            const std::string_view bytes = input.substr(0, input.find_first_of(kDirections));
            send(bytes);
            input.remove_prefix(bytes.size());
            if (!input.empty()) {
                direct(input.front());
                input.remove_prefix(1);
            }
        }
        speaker().hangUp();
        requirePrintable(bystander_.read());
    }

private:
    static const game::Catalogue& games() {
        static const game::Catalogue kGames = test::smallCatalogue();
        return kGames;
    }

    test::TextClient& speaker() {
        std::optional<test::TextClient>& client = clients_.at(speaker_);
        return client ? *client : connect(client);
    }

    test::TextClient& connect(std::optional<test::TextClient>& client) {
        test::TextClient& connected = client.emplace(server_);
        connected.send(opening_);
        return connected;
    }

    void send(std::string_view bytes) {
        const std::string answer = speaker().send(bytes);
        MessageSplitter splitter{kLongestServerMessage};
        for (std::string_view rest = answer; isNative_ && !rest.empty();) {
            const auto message = splitter.next(rest);
            require(message.has_value(), "the server sends whole messages");
            std::ignore = parseServerMessage(message.value_or(""));
        }
    }

    void direct(char direction) {
        const std::vector<const rooms::Room*> rooms = server_.app().rooms().listed();
        if (direction == kReconnect) {
            clients_.at(speaker_).reset();
        } else if (direction == kRoomCode && !rooms.empty()) {
            const std::string code = rooms.front()->code();
            requirePrintable(bystander_.send("watch " + code + '\n'));
            send(code);
        } else if (direction == kOtherSpeaks) {
            speaker_ = 1 - speaker_;
        } else if (direction == kSecondPasses) {
            server_.wait(std::chrono::seconds{1});
        }
    }

    std::string_view opening_;
    bool isNative_;
    test::FakeServer server_{games()};
    test::TextClient bystander_{server_};
    std::array<std::optional<test::TextClient>, 2> clients_;
    std::size_t speaker_ = 0;
};

}  // namespace

void textDialect(std::string_view input) {
    Scene{"", false}.play(input);
}

void screenDialect(std::string_view input) {
    Scene{"screen\n", false}.play(input);
}

void clientMessages(std::string_view input) {
    Scene{"protocol 1\n", true}.play(input);
}

}  // namespace warren::fuzz
