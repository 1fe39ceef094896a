#include "server/net/connection.hpp"
#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/data_folder.hpp"
#include "server/storage/sqlite/database.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fake_server.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;
using Status = net::Transport::Status;

/// The client's end of a fake transport.
struct Peer {
    std::string unread;
    std::string received;
    /// How many more bytes the client will take; nothing if writing fails.
    std::optional<std::size_t> room = SIZE_MAX;
    Status afterInput = Status::Open;
    bool outputEnded = false;
    bool isClosed = false;
    std::shared_ptr<net::Transport::Listener> reader;
    std::shared_ptr<net::Transport::Listener> writer;
    std::shared_ptr<net::Transport::Listener> awaitsHangUp;
    std::string lastRead;

    /// False if the connection was waiting for nothing that has happened.
    bool notify() {
        if (writer && room != 0) {
            std::exchange(writer, nullptr)->writable();
        } else if (awaitsHangUp && afterInput != Status::Open) {
            std::exchange(awaitsHangUp, nullptr)->hungUp();
        } else if (reader && (!unread.empty() || afterInput != Status::Open)) {
            lastRead = unread.substr(0, 16);
            unread.erase(0, lastRead.size());
            std::exchange(reader, nullptr)->received(lastRead, lastRead.empty() ? afterInput : Status::Open);
        } else {
            return false;
        }
        return true;
    }
};

class FakeTransport final : public net::Transport {
public:
    explicit FakeTransport(Peer& peer) : peer_{&peer} {}

    void read(std::shared_ptr<Listener> listener) override {
        REQUIRE((!peer_->reader && !peer_->isClosed));
        peer_->reader = std::move(listener);
    }

    std::optional<std::size_t> write(std::string_view bytes) override {
        REQUIRE((!peer_->outputEnded && !peer_->isClosed));
        if (!peer_->room) {
            return std::nullopt;
        }
        const std::size_t taken = std::min(*peer_->room, bytes.size());
        peer_->room = *peer_->room - taken;
        peer_->received += bytes.substr(0, taken);
        return taken;
    }

    void awaitWritable(std::shared_ptr<Listener> listener) override { peer_->writer = std::move(listener); }
    void awaitHangUp(std::shared_ptr<Listener> listener) override {
        peer_->awaitsHangUp = std::move(listener);
    }
    void endOutput(CloseReason /*reason*/) override { peer_->outputEnded = true; }

    void close() override {
        peer_->isClosed = true;
        peer_->reader.reset();
        peer_->writer.reset();
        peer_->awaitsHangUp.reset();
    }

private:
    Peer* peer_;
};

/// One connection over a fake transport, with the loop's part played by hand.
struct Wiring {
    Wiring() {
        server.store().gate().setListener({[this] { scheduler.noteChanges(); }});
    }
    Wiring(const Wiring&) = delete;
    Wiring(Wiring&&) = delete;
    Wiring& operator=(const Wiring&) = delete;
    Wiring& operator=(Wiring&&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw here.
    ~Wiring() { connection->close(); }

    /// Runs the loop until nothing is left to do, but does none of the store's jobs.
    void runLoop() {
        while (peer.notify() || isPassDue) {
            if (std::exchange(isPassDue, false)) {
                scheduler.runPass();
            }
        }
    }

    /// Returns what the client receives, once the store has done its jobs too.
    std::string send(std::string_view bytes) {
        peer.unread += bytes;
        do {
            runLoop();
        } while (server.runStore() || isPassDue);
        return std::exchange(peer.received, {});
    }

    FakeServer server;
    Peer peer;
    bool isPassDue = false;
    int closings = 0;
    net::ConnectionScheduler scheduler{server.store().gate(), server.runtime().alarms(),
                                       [this] { isPassDue = true; }};
    net::ConnectionContext context{&server.store().gate(), &scheduler, &server.runtime().alarms(),
                                   [this](net::Connection& /*closed*/) { ++closings; }};
    std::shared_ptr<net::Connection> connection =
        std::make_shared<net::ConnectionOver<FakeTransport>>(context, peer);
};

TEST_CASE("a connection") {
    Wiring wiring;
    Peer& peer = wiring.peer;
    wiring.connection->serve(wiring.server.app(), {});
    REQUIRE_THAT(wiring.send("\n"), StartsWith("Warren") && EndsWith("warren> "));

    SECTION("answers input in order, across waits for the store") {
        CHECK_THAT(
            wiring.send("play line\nddd\nruns\nname ada\n"),
            has("That is 1st of 1.") && EndsWith("guest1 won the game.\nwarren> You are ada.\nwarren> "));
    }
    SECTION("sends the same bytes to a client that takes three at a time") {
        const std::string whole = wiring.send("help\ngames\n");
        peer.room = 0;
        std::string inPieces = wiring.send("help\ngames\n");
        for (std::size_t i = 0; i < whole.size(); ++i) {
            peer.room = 3;
            inPieces += wiring.send("");
        }
        CHECK(inPieces == whole);
    }
    SECTION("stops reading a client that does not read") {
        peer.room = 0;
        wiring.send(std::string(1000, '\n'));
        CHECK(peer.unread.size() == 1000 - 16);
        peer.room = SIZE_MAX;
        CHECK(wiring.send("").size() == 1000 * std::string_view{"warren> "}.size());
    }
    SECTION("holds an answer, and reads nothing more, until the change is saved") {
        wiring.send("play line\n");
        peer.unread = "/name ada\n" + std::string(6, '\n') + "d";
        wiring.runLoop();
        CHECK((peer.received.empty() && peer.unread == "d"));
        CHECK_THAT(wiring.send(""), StartsWith("You are ada.") && has("* A $*"));
    }
    SECTION("answers a key from the key log, without waiting for the worker") {
        wiring.send("play line\n");
        peer.unread = "d";
        wiring.runLoop();
        CHECK_THAT(peer.received, has("* A $*"));
    }
    SECTION("explains once while saving fails, and goes on when it works") {
        wiring.send("play line\n");
        storage::sqlite::Database database{storage::sqlite::databaseIn(wiring.server.folder())};
        database.script(
            "CREATE TRIGGER failing BEFORE INSERT ON rooms BEGIN SELECT RAISE(FAIL, 'no space'); END");
        CHECK(wiring.send("/name ada\n") ==
              "\nWarren cannot save or load games just now (no space). Play goes on as soon as it can.\n");
        wiring.server.wait(2s);
        CHECK(wiring.send("d").empty());
        database.script("DROP TRIGGER failing");
        wiring.server.wait(1s);
        CHECK_THAT(wiring.send(""), StartsWith("You are ada.") && has("* A $*"));
    }
    SECTION("answers a read while saving fails") {
        storage::sqlite::Database database{storage::sqlite::databaseIn(wiring.server.folder())};
        database.script(
            "CREATE TRIGGER failing BEFORE INSERT ON games BEGIN SELECT RAISE(FAIL, 'full'); END");
        CHECK_THAT(wiring.send("ghost line\n"), StartsWith("That game has no ghost yet."));
    }
    SECTION("closes within five seconds if the client goes while saving fails, with or without unread keys") {
        storage::sqlite::Database database{storage::sqlite::databaseIn(wiring.server.folder())};
        database.script(
            "CREATE TRIGGER failing BEFORE INSERT ON rooms BEGIN SELECT RAISE(FAIL, 'full'); END");
        REQUIRE_THAT(wiring.send("play line\n" + std::string(GENERATE(0U, 99U), 'a')),
                     has("as soon as it can"));
        wiring.server.wait(1min);
        REQUIRE_FALSE(peer.isClosed);
        peer.afterInput = Status::Ended;
        wiring.runLoop();
        wiring.server.wait(5s);
        CHECK((peer.isClosed && wiring.closings == 1));
    }
    SECTION("does not show a watcher a room's unsaved change, whatever has been saved in the room before") {
        TextClient free{wiring.server};
        TextClient held{wiring.server};
        const std::string freeRoom = wordAfter(free.send("play line\n"), "Room ");
        const std::string heldRoom = wordAfter(held.send("play line\n"), "Room ");
        wiring.send("watch " + freeRoom + '\n');
        storage::sqlite::Database database{storage::sqlite::databaseIn(wiring.server.folder())};
        database.script(
            "CREATE TRIGGER failing BEFORE INSERT ON rooms BEGIN SELECT RAISE(FAIL, 'full'); END");
        held.send("/name bob\ndd");
        free.send("w");
        CHECK_THAT(wiring.send("leave\nwatch " + heldRoom + '\n'), !has("*  A$*"));
        database.script("DROP TRIGGER failing");
        wiring.server.wait(1s);
        CHECK_THAT(wiring.send(""), has("*  A$*"));
    }
    SECTION("takes the rest of a paste as a paste, however long its output was held up") {
        wiring.send("play line\r\n/screen\r\n");
        peer.room = 0;
        wiring.send("\x0c\x1b[200~" + std::string(20, 'x') + "ddd\x1b[201~");
        wiring.server.wait(1min);
        peer.room = SIZE_MAX;
        CHECK_THAT(wiring.send("\x0c"), !has("won"));
        CHECK_THAT(wiring.send("ddd\x0c"), has("won"));
    }
    SECTION("hears a client that is always behind a replay") {
        const std::string run =
            wordAfter(wiring.send("play line\n" + std::string(3000, 'w') + "ddd\n"), "replay ");
        wiring.send("replay " + run + "\nspeed 32\n");
        peer.unread = "leave\nname ada\n";
        std::string output;
        for (int turn = 0; turn < 200; ++turn) {
            peer.room = 100;
            wiring.server.wait(100ms);
            output += wiring.send("");
        }
        CHECK_THAT(output, has("You are ada."));
    }
    SECTION("answers all that came before the end of input, and then closes") {
        peer.afterInput = Status::Ended;
        CHECK_THAT(wiring.send("play line\nddd\nruns"), has("guest1 won the game."));
        CHECK((peer.isClosed && wiring.closings == 1));
    }
    SECTION("after a goodbye, throws input away until the client closes or five seconds pass") {
        CHECK(wiring.send("quit\n") == "Goodbye.\n");
        CHECK(wiring.send("help\nhelp\nhelp\nhelp\n").empty());
        CHECK((peer.outputEnded && peer.unread.empty() && !peer.isClosed));
        if (GENERATE(false, true)) {
            peer.afterInput = Status::Ended;
            wiring.runLoop();
        } else {
            wiring.server.wait(5s);
        }
        CHECK((peer.isClosed && wiring.closings == 1));
    }
    SECTION("closes at once when reading or writing fails, and the seat is kept") {
        wiring.send("play line\n");
        if (GENERATE(false, true)) {
            peer.afterInput = Status::Failed;
        } else {
            peer.room.reset();
        }
        wiring.send("d");
        CHECK((peer.isClosed && wiring.closings == 1));
        wiring.server.wait();
        CHECK(wiring.server.savedRooms() == 1);
    }
    SECTION("gives up on a client that does not read its dismissal") {
        peer.room = 0;
        wiring.send("help\n");
        wiring.connection->dismiss();
        wiring.server.wait(5s);
        CHECK((peer.isClosed && wiring.closings == 1));
    }
}

TEST_CASE("a refused connection is told why, and nothing else") {
    Wiring wiring;
    wiring.connection->refuse(Refusal{Reason::ServerFull, {}, 3});
    CHECK(wiring.send("play line\n") ==
          "Warren cannot take you.\r\nThis server is full (its limit is 3). Try again later.\r\n");
    CHECK(wiring.peer.outputEnded);
}

TEST_CASE("a transport chooses the first dialect, and whether telnet is filtered") {
    Wiring wiring;
    const dialect::Introduction withWindow{"", "", std::nullopt, Size{24, 80}};
    SECTION("a full screen from the start, with no telnet byte either way") {
        wiring.connection->serve(wiring.server.app(), {.introduction = withWindow});
        CHECK_THAT(wiring.send("\xff\xf6"),
                   has("choose a game") && !has("Welcome, ") && !has("\xff") && !has("is here"));
    }
    SECTION("telnet is answered where it is expected") {
        wiring.connection->serve(wiring.server.app(), {.hasTelnet = true});
        CHECK_THAT(wiring.send("\xff\xf6"), has("[Warren is here]"));
    }
    SECTION("a password comes before any dialect") {
        wiring.server.app().replace(smallCatalogue(), {.passwordHash = hashOf("secret")});
        wiring.connection->serve(wiring.server.app(), {.introduction = withWindow});
        CHECK_THAT(wiring.send(""), EndsWith("Password: "));
    }
}

}  // namespace

}  // namespace warren::test
