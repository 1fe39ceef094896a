#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/typed_client.hpp"

namespace warren::test {
namespace {

/// Writes over the first page of a table or an index, under a running store.
void spoilPageOf(const std::string& folder, const std::string& name) {
    constexpr long long kPage = 4096;
    storage::sqlite::Database database = databaseOf(folder);
    const long long page = database.number("SELECT rootpage FROM sqlite_master WHERE name = ?", {name});
    // A write makes the store's connections forget the pages that they have read.
    database.script("INSERT INTO settings VALUES ('spoilt', '')");
    database.emptyWriteAheadLog();
    std::fstream{storage::sqlite::databaseIn(folder)}.seekp((page - 1) * kPage) << std::string(kPage, '\xff');
}

/// What the gate has to say about that visitor's output.
std::string fateOfOutput(FakeServer& server, TypedClient& client) {
    struct Fate final : storage::CommitGate::Waiter {
        void saved() override { word = "sent"; }
        void refused(const Refusal& cause) override {
            word = cause.reason() == Reason::StoreDamaged ? "refused" : "?";
        }
        std::string word = "held";
    };
    const auto fate = std::make_shared<Fate>();
    server.store().gate().hold(fate, server.store().gate().shutAmong(client.visitor().tickets()));
    server.wait();
    return fate->word;
}

TEST_CASE("damage that a running store meets") {
    FakeServer server;
    int reports = 0;
    server.store().gate().setListener({[] {}, [] {}, [&] { ++reports; }});
    TypedClient ada{server};
    TypedClient bo{server};
    ada.run(app::OpenRoom{"line"});
    bo.run(app::OpenRoom{"line"});

    SECTION("refuses the change that touches it, and saves the others of the same transaction") {
        spoilPageOf(server.folder(), "scores_by_merit");
        const std::string code = ada.visitor().room()->code();
        ada.press("ddd");
        bo.press("dq");
        CHECK(fateOfOutput(server, ada) == "refused");
        CHECK(fateOfOutput(server, bo) == "sent");
        CHECK(server.savedRun(bo.visitor().room()->run()->id()).events.size() == 2);

        ada.run(app::Leave{});
        CHECK(fateOfOutput(server, ada) == "refused");
        TypedClient cy{server};
        CHECK(cy.refusalOf(app::EnterRoom{code}) == Reason::StoreDamaged);
        CHECK(cy.refusalOf(app::ListScores{"line"}) == Reason::StoreDamaged);
        cy.run(app::OpenRoom{"line"});
        CHECK(fateOfOutput(server, cy) == "sent");
    }
    SECTION("keeps keys in the journal if they can go no further") {
        spoilPageOf(server.folder(), "events_by_run");
        bo.press("d");
        ada.press("dq");
        CHECK(fateOfOutput(server, ada) == "refused");
        bo.press("a");
        CHECK(fateOfOutput(server, bo) == "sent");
        CHECK(databaseOf(server.folder())
                  .number("SELECT count(*) FROM journal WHERE instr(batch, ?)",
                          {storage::sqlite::Blob{bo.visitor().room()->run()->id()}}) > 0);
    }
    SECTION("replaces a damaged journal, and refuses nothing") {
        spoilPageOf(server.folder(), "journal");
        bo.press("d");
        ada.press("dq");
        CHECK(fateOfOutput(server, ada) == "sent");
        bo.press("aq");
        CHECK(fateOfOutput(server, bo) == "sent");
        CHECK(server.savedRun(bo.visitor().room()->run()->id()).events.size() == 3);
    }
    SECTION("holds nobody, and goes on logging keys, if no transaction can work") {
        spoilPageOf(server.folder(), "journal");
        // The list of tables too, which follows the file's header, so that no new journal can be made.
        std::fstream{storage::sqlite::databaseIn(server.folder())}.seekp(100) << '\xff';
        ada.press("dq");
        CHECK(fateOfOutput(server, ada) == "refused");
        bo.press("d");
        CHECK(fateOfOutput(server, bo) == "sent");
        CHECK(TypedClient{server}.refusalOf(app::OpenRoom{"line"}) == Reason::StoreDamaged);
        bo.press("q");
        CHECK(fateOfOutput(server, bo) == "refused");
    }
    CHECK((reports == 1 && !server.store().gate().failure()));
    CHECK_THAT(server.store().gate().damage(), has("warren.db is damaged") && has("To recover"));
    server.store().gate().setListener({});
}

TEST_CASE("damage in a database that is too large to check at the start is found soon after") {
    const Scratch folder;
    std::ignore = OpenedStore{{folder.path()}};
    // The index gets other rows than its table calls for, though each page is sound.
    databaseOf(folder.path()).script(R"(
        INSERT INTO rooms VALUES ('ROOM', x'', '', '', 1);
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master SET sql = replace(sql, 'touched', 'summary') WHERE name = 'rooms_by_age')");
    CHECK_THROWS_WITH(OpenedStore{{folder.path()}}, has("it is damaged") && has("rooms_by_age"));

    databaseOf(folder.path())
        .script("PRAGMA synchronous = OFF; INSERT INTO games VALUES ('', zeroblob(34000000))");
    OpenedStore large{{folder.path()}};
    large.wait();
    CHECK_THAT(large.gate().damage(), has("rooms_by_age"));
}

}  // namespace
}  // namespace warren::test
