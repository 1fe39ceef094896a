
#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/codec.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

// In small lots, so that no transaction is long.
constexpr int kExpiredAtOnce = 100;

using FoundRoom = std::optional<match::RoomRecord>;

match::RunRecord requireRun(Database& database, GameRepository& games, const std::string& id) {
    std::optional<SavedRun> run = readRun(database, games, id);
    if (!run) {
        throw Refusal{Reason::MissingRun};
    }
    return std::move(run->record);
}

FoundRoom readRoom(Database& database, GameRepository& games, const std::string& code, Date notBefore) {
    Rows row = database.query("SELECT record, run FROM rooms WHERE code = ? AND touched >= ?",
                              {code, valueOf(notBefore)});
    if (!row.next()) {
        return std::nullopt;
    }
    match::RoomRecord room = decodeRoom(row.bytes(0), games.loader(database));
    room.runId = row.bytes(1);
    if (!room.runId.empty()) {
        room.run = requireRun(database, games, room.runId);
    }
    for (const match::SeatRecord& seat : room.seats) {
        if (!seat.ghostOf.empty()) {
            room.ghost = requireRun(database, games, seat.ghostOf);
        }
    }
    return room;
}

bool hasRoom(Database& database, const std::string& code, Date date = Date::max()) {
    return database.query("SELECT 1 FROM rooms WHERE code = ? AND touched < ?", {code, valueOf(date)}).next();
}

void deleteRoom(Database& database, const std::string& code) {
    if (const auto run = database.single(
            "SELECT id FROM rooms JOIN runs ON id = run WHERE code = ? AND finished IS NULL", {code})) {
        database.run("DELETE FROM events WHERE run = ?", {*run});
        database.run("DELETE FROM runs WHERE id = ?", {*run});
    }
    database.run("DELETE FROM tokens WHERE room = ?", {code});
    database.run("DELETE FROM rooms WHERE code = ?", {code});
}

class SqliteRooms final : public RoomRepository, Backend {
public:
    SqliteRooms(const Backend& backend, std::shared_ptr<DataFolder> folder)
        : Backend{backend}, folder_{std::move(folder)} {}

    // A room that is not in the database yet is still claimed, so this need not wait for a commit.
    void claimNewCode(Callback<Claim> done) override {
        Claim code;
        while (!code || code.use_count() > 1) {
            code = folder_->claim(randomCode(kRoomCodeLength));
        }
        const auto query = [wanted = *code](Database& database) { return hasRoom(database, wanted); };
        const auto finish = [this, code, done](bool isTaken) { isTaken ? claimNewCode(done) : done(code); };
        readers->read(query, done.after<bool>(finish), Worker::Lane::Lookups);
    }

    void load(const std::string& code, Date notBefore, Callback<ClaimedRoom> done) override {
        const Claim claim = folder_->claim(code);
        if (!claim) {
            done(Refusal{Reason::OpenElsewhere});
            return;
        }
        const auto query = [=, &all = *games](Database& database) {
            return readRoom(database, all, code, notBefore);
        };
        readers->read(query, done.after<FoundRoom>([claim, done](FoundRoom room) {
            done(room ? ClaimedRoom{claim, std::move(*room)} : ClaimedRoom{});
        }));
    }

    void save(const std::string& code, const match::RoomRecord& record, Date now) override {
        const std::string bytes = encode(record, games->keep(record.setup.game.game));
        const std::string summary = record.setup.game.title() + ", " + std::string{nameOf(record.setup.mode)};
        change(code, [=, seats = record.seats, run = record.runId](Database& database) {
            database.run("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                         {code, Blob{bytes}, run, summary, valueOf(now)});
            database.run("DELETE FROM tokens WHERE room = ?", {code});
            for (const match::SeatRecord& seat : seats) {
                if (!seat.skill) {
                    database.run("INSERT OR REPLACE INTO tokens VALUES (?, ?)", {seat.tokenHash, code});
                }
            }
        });
        writer->fold(record.runId);
    }

    void remove(const std::string& code) override {
        change(code, [code](Database& database) { deleteRoom(database, code); });
    }

    void expire(Date date, Callback<std::size_t> done) override {
        listUnclaimed(date, kExpiredAtOnce, done.after<Listings>([this, date, done](const Listings& old) {
            for (const Listing& room : old) {
                // It may have been saved again since it was listed.
                change(room.id, [code = room.id, date](Database& database) {
                    if (hasRoom(database, code, date)) {
                        deleteRoom(database, code);
                    }
                });
            }
            done(old.size());
        }));
    }

    void codeOfToken(const std::string& tokenHash, Callback<std::string> done) override {
        const auto query = [tokenHash](Database& database) {
            return database.single("SELECT room FROM tokens WHERE hash = ?", {tokenHash}).value_or("");
        };
        readers->read(query, done);
    }

    void latest(int most, Callback<Listings> done) override { listUnclaimed(Date::max(), most, done); }

private:
    void change(const std::string& code, Writer::Change change) {
        writer->change(std::move(change));
        // The claim is kept until then, so that whoever claims the room next finds the change.
        writer->gate().whenSaved([claim = folder_->claim(code)] {});
    }

    void listUnclaimed(Date before, int most, const Callback<Listings>& done) {
        const auto query = [=](Database& database) {
            return listingsIn(database.query(
                "SELECT code, summary, touched FROM rooms WHERE touched < ? ORDER BY touched DESC LIMIT ?",
                {valueOf(before), most}));
        };
        readers->read(query, done.after<Listings>([this, done](Listings rooms) {
            // A claim that succeeds, and that nobody else here holds, shows that the room is free.
            std::erase_if(rooms, [this](const auto& row) { return folder_->claim(row.id).use_count() != 1; });
            done(std::move(rooms));
        }));
    }

    std::shared_ptr<DataFolder> folder_;
};

}  // namespace

std::unique_ptr<RoomRepository> makeRooms(const Backend& backend, std::shared_ptr<DataFolder> folder) {
    return std::make_unique<SqliteRooms>(backend, std::move(folder));
}

}  // namespace warren::storage::sqlite
