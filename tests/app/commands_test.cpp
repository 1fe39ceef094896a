#include <sqlite3.h>

#include <list>

#include "tests/support/catch.hpp"
#include "tests/support/typed_client.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a command that is out of its place is refused, and changes nothing") {
    FakeServer server;
    TypedClient client{server};
    for (const app::Command& command : std::vector<app::Command>{app::Undo{}, app::StartGame{}, app::Leave{},
                                                                 app::Seek{1}, app::Follow{"1"}}) {
        CHECK(client.refusalOf(command) == Reason::WrongPlace);
    }
    client.run(app::OpenRoom{"line"});
    CHECK(client.refusalOf(app::OpenRoom{"demo"}) == Reason::WrongPlace);
    CHECK(client.visitor().room()->setup().game.name == "line");
    CHECK(client.visitor().offers(app::Undo::kAvailable));
    CHECK_FALSE(client.visitor().offers(app::Kick::kAvailable));
}

TEST_CASE("replies, refusals and notices are data") {
    FakeServer server;
    TypedClient ada{server};
    TypedClient bo{server};
    CHECK(ada.run<app::Confirmed>(app::Rename{"ada"}).name == "ada");
    CHECK(bo.refusalOf(app::Rename{"ADA"}) == Reason::NameTaken);
    CHECK(bo.refusalOf(app::OpenRoom{"demo", match::Mode::Versus}) == Reason::NoSuchMode);
    CHECK(bo.refusalOf(app::ContinueSaved{"ACEFH"}) == Reason::OnlyLocal);
    CHECK(bo.refusalOf(app::ListSaved{}) == Reason::OnlyLocal);

    ada.run(app::OpenRoom{"line", match::Mode::Coop});
    const rooms::Room* room = bo.run<app::RoomList>(app::ListRooms{}).at(0);
    CHECK(bo.run<app::People>(app::ListPeople{}).listed.at(0).room == room);
    bo.run(app::EnterRoom{room->code()});
    CHECK(bo.refusalOf(app::StartGame{}) == Reason::NotHost);
    bo.run(app::Say{"hello"});
    REQUIRE(ada.notices().size() == 2);
    CHECK(std::get<rooms::SeatChanged>(ada.notices().front()).player == bo.visitor().player().id);
    CHECK(std::get<app::Message>(ada.notices().back()).text == "hello");
}

TEST_CASE("a slow read holds up only the visitor who asked") {
    FakeServer server;
    TypedClient player{server};
    player.run(app::OpenRoom{"line"});

    TypedClient reader{server};
    reader.begin(app::ListScores{"line"});
    std::deque<Worker::Job>& reads = server.runtime().jobsOf(Worker::Lane::Reads);
    const std::deque<Worker::Job> slow = std::exchange(reads, {});
    REQUIRE(slow.size() == 1);

    player.press("ddd");
    server.wait();
    CHECK(server.store().gate().isOpen());
    CHECK(player.visitor().room()->rank().has_value());
    CHECK(TypedClient{server}.run<app::Listings>(app::ListRuns{}).size() == 1);
    CHECK((reader.visitor().awaitsStore() && !reader.hasReply()));

    reads = slow;
    server.wait();
    CHECK((!reader.visitor().awaitsStore() && reader.hasReply()));
}

TEST_CASE("starting and winning a game wait behind no number of long reads") {
    FakeServer server;
    TypedClient player{server};
    const auto runAllButReads = [&] {
        do {
            server.store().gate().commit();
        } while (server.runtime().runNext(Worker::Lane::Writes) ||
                 server.runtime().runNext(Worker::Lane::Lookups));
    };
    player.begin(app::OpenRoom{"line"});
    runAllButReads();
    player.press("ddd");
    runAllButReads();
    CHECK(player.visitor().room()->rank().has_value());
}

TEST_CASE("many requests for a long run at once do not get round the limit on replaying") {
    FakeServer server;
    TypedClient player{server};
    player.run(app::OpenRoom{"line"});
    player.press("ddd");
    const app::ExportRun command{player.visitor().room()->run()->id()};

    server.wait();
    server.runtime().setCostOfJob(std::chrono::seconds{2});
    std::list<TypedClient> askers;
    for (int i = 0; i < 25; ++i) {
        askers.emplace_back(server).begin(command);
    }
    server.wait();
    CHECK_FALSE(askers.front().refusal().has_value());

    // All of them have been charged: 50 s of work, of which 30 are free, at half of a thread.
    TypedClient next{server};
    next.begin(command);
    server.wait(std::chrono::seconds{39});
    CHECK_FALSE(next.hasReply());
    server.wait(std::chrono::seconds{1});
    CHECK(next.hasReply());
}

TEST_CASE("a fault in a later step of a command is answered, and passed on") {
    FakeServer server;
    TypedClient client{server};
    const Callback<int> step =
        client.visitor().await<int>([](int /*value*/) { throw std::logic_error{"oops"}; });
    CHECK_THROWS_WITH(step(1), "oops");
    CHECK((client.refusal() == Reason::InternalError && !client.visitor().awaitsStore()));
}

TEST_CASE("a visitor who goes while the store is being read leaves nothing behind") {
    FakeServer server;
    std::string token;
    {
        TypedClient first{server};
        first.run(app::OpenRoom{"line"});
        token = first.visitor().token();
    }
    server.wait();
    {
        TypedClient leaver{server};
        leaver.begin(GENERATE(false, true) ? app::Command{app::Resume{token}} : app::OpenRoom{"demo"});
        if (GENERATE(false, true)) {
            server.runtime().runNextOfStore();
        }
    }
    server.wait();
    CHECK(server.app().rooms().count() == 0);
    TypedClient again{server};
    again.run(app::Resume{token});
    CHECK(again.visitor().isPlaying());
}

TEST_CASE("several who ask for a saved room at once get the same one") {
    FakeServer server;
    std::string code;
    {
        TypedClient host{server};
        host.run(app::OpenRoom{"line", match::Mode::Coop});
        code = host.visitor().room()->code();
    }
    server.wait();
    REQUIRE(server.app().rooms().count() == 0);
    TypedClient ada{server};
    TypedClient bo{server};
    ada.begin(app::EnterRoom{code});
    bo.begin(app::EnterRoom{code, true});
    CHECK(server.runtime().jobsOf(Worker::Lane::Reads).size() == 1);
    server.wait();
    CHECK(ada.visitor().room() == server.app().rooms().find(code));
    CHECK(bo.visitor().room() == ada.visitor().room());
}

/// Sees every SQL statement of every connection that is opened while it lives.
class StatementLog {
public:
    // NOLINTBEGIN(cppcoreguidelines-pro-type-reinterpret-cast): SQLite's form.
    StatementLog() { sqlite3_auto_extension(reinterpret_cast<void (*)()>(onOpen)); }
    // NOLINTEND(cppcoreguidelines-pro-type-reinterpret-cast)
    StatementLog(const StatementLog&) = delete;
    StatementLog(StatementLog&&) = delete;
    StatementLog& operator=(const StatementLog&) = delete;
    StatementLog& operator=(StatementLog&&) = delete;
    ~StatementLog() {
        sqlite3_reset_auto_extension();
        listener() = nullptr;
    }

    static std::function<void()>& listener() {
        static std::function<void()> onStatement;
        return onStatement;
    }

private:
    static int onOpen(sqlite3* connection, char** /*error*/, const void* /*api*/) {
        const auto onStatement = [](unsigned /*kind*/, void* /*context*/, void* /*statement*/,
                                    void* /*sql*/) {
            if (listener()) {
                listener()();
            }
            return 0;
        };
        return sqlite3_trace_v2(connection, SQLITE_TRACE_STMT, onStatement, nullptr);
    }
};

TEST_CASE("once the store is open, no SQL runs on the game thread") {
    const StatementLog log;
    FakeServer server;
    int onWorker = 0;
    int onGameThread = 0;
    StatementLog::listener() = [&] { ++(server.runtime().isOffThread() ? onWorker : onGameThread); };

    std::string token;
    {
        TypedClient client{server};
        client.run(app::OpenRoom{"line"});
        client.press(std::string(20'000, 'a') + "ddd");
        const std::string run = client.visitor().room()->run()->id();
        server.wait();
        client.run(app::Leave{});
        client.run<app::ScoreTable>(app::ListScores{"line"});
        client.run<app::Listings>(app::ListRuns{});
        client.run<app::RunFile>(app::ExportRun{run});
        for (const app::Command& command :
             std::vector<app::Command>{app::RaceGhost{"line"}, app::PlayDaily{}}) {
            client.run(command);
            client.run(app::Leave{});
        }
        client.run(app::WatchRun{run});
        client.run(app::TakeOver{});
        token = client.visitor().token();
    }
    server.wait(1h);
    TypedClient{server}.run(app::Resume{token});
    server.wait(std::chrono::days{31});
    CHECK(server.savedRooms() == 0);
    StatementLog::listener() = nullptr;
    CHECK(onWorker > 100);
    CHECK(onGameThread == 0);
}

}  // namespace

}  // namespace warren::test
