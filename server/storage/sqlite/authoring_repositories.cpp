#include <variant>

#include "server/game/load.hpp"
#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

/// What drafts and published games have in common.
class AuthorsBackend : public Backend {
public:
    AuthorsBackend(const Backend& backend, long long mostBytes) : Backend{backend}, mostBytes_{mostBytes} {}

protected:
    /// `change(Database&)` may throw a `Refusal`, before it has changed anything.
    template <typename Value>
    void changeOrRefuse(const auto& change, const Callback<Value>& done) {
        using Outcome = std::variant<Value, Refusal>;
        const auto chore = [change](Database& database, Step /*step*/) -> Outcome {
            try {
                return change(database);
            } catch (const Refusal& refusal) {
                return refusal;
            }
        };
        lastChange_ = doChore<Outcome>(chore, done.template after<Outcome>([done](const Outcome& outcome) {
            std::visit(done, outcome);
        }));
    }

    template <typename Value>
    void readLatest(const auto& query, const Callback<Value>& done) const {
        readers->read(query, done, {.after = lastChange_});
    }

    /// Throws unless what players have made can grow by that much. Pruning never removes any of it.
    [[nodiscard]] auto spaceChecker() const {
        return [most = mostBytes_](Database& database, long long growth) {
            if (most != 0 && growth > 0 &&
                growth + database.number("SELECT (SELECT total(bytes) FROM drafts) +"
                                         " (SELECT total(bytes) FROM published)") >
                    most) {
                throw Refusal{Reason::NoSpaceToPublish};
            }
        };
    }

private:
    long long mostBytes_;
    CommitGate::Ticket lastChange_ = 0;
};

class SqliteDrafts final : public DraftRepository, AuthorsBackend {
public:
    using AuthorsBackend::AuthorsBackend;

    void save(players::AccountId author, const SavedDraft& draft, Date now, Callback<bool> done) override {
        const auto change = [id = columnOf(author), draft, now,
                             checkSpace = spaceChecker()](Database& database) {
            const std::string files = game::encode(draft.draft->files());
            const long long before =
                database.number("SELECT bytes FROM drafts WHERE account = ? AND code = ?", {id, draft.code});
            if (before == 0 && database.number("SELECT count(*) FROM drafts WHERE account = ?", {id}) >=
                                   kMostGamesOfAuthor) {
                throw Refusal{Reason::TooManyDrafts, {}, kMostGamesOfAuthor};
            }
            checkSpace(database, std::ssize(files) - before);
            database.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         {id, draft.code, draft.draft->heading().title, draft.draft->kind().name,
                          draft.credit, draft.publishedAs, valueOf(now), std::ssize(files), Blob{files}});
            return true;
        };
        changeOrRefuse(change, done);
    }

    void remove(players::AccountId author, const std::string& code, Callback<bool> done) override {
        const auto change = [id = columnOf(author), code](Database& database) {
            if (database.column("DELETE FROM drafts WHERE account = ? AND code = ? RETURNING 1", {id, code})
                    .empty()) {
                throw Refusal{Reason::NoSuchDraft, {code}};
            }
            return true;
        };
        changeOrRefuse(change, done);
    }

    void find(players::AccountId author, const std::string& code, Callback<SavedDraft> done) override {
        const auto query = [id = columnOf(author), code](Database& database) {
            Rows row = database.query(
                "SELECT files, credit, published_as FROM drafts WHERE account = ? AND code = ?", {id, code});
            if (!row.next()) {
                throw Refusal{Reason::NoSuchDraft, {code}};
            }
            try {
                return SavedDraft{code, game::loadDraft(decodeFiles(row.bytes(0))), row.bytes(1),
                                  row.bytes(2)};
            } catch (const game::LoadError& error) {
                throw Refusal{Reason::UnreadableGame, {error.what()}};
            }
        };
        readLatest(query, done);
    }

    void list(players::AccountId author, Callback<DraftList> done) override {
        const auto query = [id = columnOf(author)](Database& database) {
            DraftList all;
            for (Rows row = database.query("SELECT code, iif(title = '', published_as, title), kind, saved "
                                           "FROM drafts WHERE account = ? ORDER BY saved DESC",
                                           {id});
                 row.next();) {
                all.push_back({row.bytes(0), row.bytes(1), row.bytes(2), row.date(3).value_or(Date{})});
            }
            return all;
        };
        readLatest(query, done);
    }
};

// From all of the table's columns.
Publication publicationIn(const Rows& row) {
    return {row.bytes(1),
            idIn(row, 2),
            row.number(3) == 1,
            row.bytes(4),
            row.number(5),
            row.date(6).value_or(Date{}),
            {row.bytes(7), game::difficultyNamed(row.bytes(8)).value_or(game::Difficulty::Unrated)},
            row.bytes(9),
            row.bytes(10),
            row.number(11).value_or(1),
            row.number(12).value_or(0)};
}

constexpr const char* kFindPublished = "SELECT * FROM published WHERE name = ?";
constexpr int kHashColumn = 13;
constexpr int kBytesColumn = 14;
/// In bytes. It is several times the fullest bundled board.
constexpr long long kLargestPreviewed = 8000;

Rows rowsOfPage(Database& database, const PublishedPage& page, long long author) {
    const long long first = (page.number - 1) * PublishedPage::kSize;
    switch (page.order) {
        case PublishedPage::Order::Newest:
            return database.query(
                "SELECT * FROM published WHERE is_listed ORDER BY id DESC LIMIT -1 OFFSET ?", {first});
        case PublishedPage::Order::MostPlayed:
            return database.query(
                "SELECT * FROM published WHERE is_listed ORDER BY players DESC, id DESC LIMIT -1 OFFSET ?",
                {first});
        case PublishedPage::Order::Own: break;
    }
    return database.query("SELECT * FROM published WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?",
                          {author, first});
}

class SqlitePublished final : public PublishedRepository, AuthorsBackend {
public:
    using AuthorsBackend::AuthorsBackend;

    void publish(const PublishedGame& game, IfPublished ifPublished, Callback<Publication> done) override {
        const auto change = [games = games, game, ifPublished,
                             checkSpace = spaceChecker()](Database& database) {
            const Publication& about = game.about;
            const long long author = columnOf(about.author);
            const long long bytes = std::ssize(game::encode(game.game->files()));
            const long long before =
                database.number("SELECT bytes FROM published WHERE name = ?", {about.name});
            if (before == 0 && database.number("SELECT count(*) FROM published WHERE account = ?",
                                               {author}) >= kMostGamesOfAuthor) {
                throw Refusal{Reason::TooManyPublished, {}, kMostGamesOfAuthor};
            }
            if (before > 0 && ifPublished == IfPublished::Refuse) {
                throw Refusal{Reason::OwnGameName, {about.name}};
            }
            const bool staysUnlisted =
                ifPublished == IfPublished::ReplaceKeepingUnlisted &&
                database.query("SELECT 1 FROM published WHERE name = ? AND NOT is_listed", {about.name})
                    .next();
            // It would share that puzzle's table, and show its runs.
            if (database.query("SELECT 1 FROM dailies WHERE game = ?", {games->hashOfGame(game.game)})
                    .next()) {
                throw Refusal{Reason::IsDailyPuzzle};
            }
            checkSpace(database, bytes - before);
            const game::Description& described = game.game->description();
            database.run(
                "INSERT INTO published VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, 1, 0, ?11, ?12)"
                " ON CONFLICT (name) DO UPDATE SET is_listed = ?3, credit = iif(?4 = '', credit, ?4),"
                " par = ?5, title = ?7, difficulty = ?8, kind = ?9, size = ?10,"
                " version = version + (game != ?11), game = ?11, bytes = ?12",
                {about.name, author, about.isListed && !staysUnlisted ? 1 : 0, about.credit,
                 about.par ? Value{*about.par} : std::nullopt, valueOf(about.date), described.heading.title,
                 nameOf(described.heading.difficulty), game.game->kind().name, described.size,
                 games->keep(database, game.game), bytes});
            Rows row = database.query(kFindPublished, {about.name});
            row.next();
            return publicationIn(row);
        };
        changeOrRefuse(change, done);
    }

    void withdraw(const std::string& name, players::AccountId author, Callback<std::string> done) override {
        const auto change = [name, id = columnOf(author)](Database& database) {
            const std::vector<std::string> gone = database.column(
                "DELETE FROM published WHERE name = ?1 AND ?2 IN (0, account) RETURNING name", {name, id});
            if (gone.empty()) {
                throw Refusal{id == 0 ? Reason::NotPublished : Reason::NotAuthor, {name}};
            }
            return gone.front();
        };
        changeOrRefuse(change, done);
    }

    void find(const std::string& name, Callback<std::optional<PublishedGame>> done) override {
        const auto query = [games = games, name](Database& database) -> std::optional<PublishedGame> {
            Rows row = database.query(kFindPublished, {name});
            if (!row.next()) {
                return std::nullopt;
            }
            return PublishedGame{publicationIn(row), games->load(database, row.bytes(kHashColumn))};
        };
        readLatest(query, done);
    }

    void list(PublishedPage page, players::AccountId author, Callback<PublishedPage> done) override {
        const auto query = [games = games, page, id = columnOf(author)](Database& database) {
            PublishedPage filled = page;
            for (Rows row = rowsOfPage(database, page, id); row.next();) {
                filled.hasMore = std::ssize(filled.games) == PublishedPage::kSize;
                if (filled.hasMore) {
                    break;
                }
                filled.games.push_back(publicationIn(row));
                if (page.hasPreviews && row.number(kBytesColumn) <= kLargestPreviewed) {
                    filled.games.back().preview = games->load(database, row.bytes(kHashColumn));
                }
            }
            return filled;
        };
        readLatest(query, done);
    }

    // Only a salted hash of `who` is kept, since it may be an address.
    void notePlayer(const std::string& name, const std::string& who) override {
        writer->changeAlone([name, hash = columnOf(seedFrom(writer->secret() + who))](Database& database) {
            database.run("INSERT OR IGNORE INTO published_players SELECT id, ? FROM published WHERE name = ?",
                         {hash, name});
        });
    }
};

}  // namespace

std::unique_ptr<DraftRepository> makeDrafts(const Backend& backend, long long mostBytes) {
    return std::make_unique<SqliteDrafts>(backend, mostBytes);
}

std::unique_ptr<PublishedRepository> makePublished(const Backend& backend, long long mostBytes) {
    return std::make_unique<SqlitePublished>(backend, mostBytes);
}

}  // namespace warren::storage::sqlite
