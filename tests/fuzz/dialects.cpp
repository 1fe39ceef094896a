#include <array>
#include <boost/json/parse.hpp>
#include <optional>

#include "common/text.hpp"
#include "server/rooms/room.hpp"
#include "server/ui/json/request.hpp"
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

enum class Answers : std::uint8_t { Text, Native, Page, Json };

const app::Entrances& entrances() {
    static const app::Entrances kEntrances{7480, 7422, ""};
    return kEntrances;
}

void requireJson(std::string_view answer) {
    require(answer.empty() || answer.ends_with('\n'), "the server sends whole lines");
    for (const std::string_view line : split(answer, '\n')) {
        boost::json::error_code error;
        const boost::json::value message = boost::json::parse(line, error);
        require(message.is_object() && message.get_object().contains("type"), "each line is one message");
    }
}

/// Two clients who send the input between them, and a bystander who hears them in the lobby or a room.
class Scene {
public:
    Scene(std::string_view opening, Answers answers, std::optional<dialect::Introduction> introduction = {})
        : opening_{opening}, answers_{answers}, introduction_{std::move(introduction)} {
        server_.app().replace(game::Catalogue{games().games()}, {.allowsPublishing = true});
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
        test::TextClient& connected =
            client.emplace(server_, dialect::Arrival{{"here", {"host"}, &entrances()},
                                                     introduction_,
                                                     !introduction_ && answers_ != Answers::Page});
        connected.send(opening_);
        return connected;
    }

    void send(std::string_view bytes) {
        const std::string answer = speaker().send(bytes);
        if (answers_ == Answers::Json) {
            requireJson(answer);
            return;
        }
        MessageSplitter splitter{kLongestServerMessage};
        for (std::string_view rest = answer; answers_ != Answers::Text && !rest.empty();) {
            const auto message = splitter.next(rest);
            require(message.has_value(), "the server sends whole messages");
            if (answers_ == Answers::Native) {
                std::ignore = parseServerMessage(message.value_or(""));
            }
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
    Answers answers_;
    std::optional<dialect::Introduction> introduction_;
    test::FakeServer server_{games()};
    test::TextClient bystander_{server_};
    std::array<std::optional<test::TextClient>, 2> clients_;
    std::size_t speaker_ = 0;
};

}  // namespace

void textDialect(std::string_view input) {
    Scene{"", Answers::Text}.play(input);
}

void screenDialect(std::string_view input) {
    Scene{"screen\n", Answers::Text}.play(input);
}

void clientMessages(std::string_view input) {
    Scene{"protocol 1\n", Answers::Native}.play(input);
}

void pageMessages(std::string_view input) {
    Scene{"protocol page-1\n", Answers::Page}.play(input);
}

void jsonDialect(std::string_view input) {
    Scene{"json 1\n", Answers::Json}.play(input);
}

void jsonRequest(std::string_view input) {
    using namespace ui::json;
    const Request request = readRequest(input);
    const auto* error = std::get_if<Error>(&request.wish);
    std::string reply;
    (error != nullptr ? failure(request.id, *error) : success(request.id)).writeTo(reply);
    requireJson(reply);
    if (const auto* command = std::get_if<std::string>(&request.wish)) {
        requirePrintable(*command);
    }
}

void sshSession(std::string_view input) {
    const auto takeLine = [&input] {
        const std::string_view line = input.substr(0, input.find('\n'));
        input.remove_prefix(std::min(line.size() + 1, input.size()));
        return std::string{line};
    };
    dialect::Introduction introduction{takeLine(), takeLine(), {}, {}};
    // The name's length decides the rest, so that the fuzzer can vary it.
    const int variant = static_cast<int>(introduction.name.size());
    if (variant % 2 == 1) {
        introduction.key = {"SHA256:key", "secret"};
    }
    if (variant % 4 >= 2) {
        introduction.window = {variant * variant, variant * variant * variant % 1000};
    }
    Scene{"", Answers::Text, introduction}.play(input);
}

}  // namespace warren::fuzz
