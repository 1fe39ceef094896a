#include <tuple>
#include <unordered_set>

#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

// In small lots, so that no transaction is long.
constexpr int kExpiredAtOnce = 100;

match::RunRecord requireRun(Database& database, GameRepository& games, const std::string& id) {
    std::optional<SavedRun> run = readRun(database, games, id);
    if (!run) {
        throw Refusal{Reason::MissingRun};
    }
    return std::move(run->record);
}

std::optional<LoadedRoom> readRoom(Database& database, GameRepository& games, const std::string& code,
                                   Date notBefore) {
    Rows row = database.query("SELECT record, run FROM rooms WHERE code = ? AND touched >= ?",
                              {code, valueOf(notBefore)});
    if (!row.next()) {
        return std::nullopt;
    }
    LoadedRoom room{decodeRoom(row.bytes(0), games.loader(database))};
    room.record.runId = row.bytes(1);
    if (!room.record.runId.empty()) {
        room.run = requireRun(database, games, room.record.runId);
    }
    for (const SeatRecord& seat : room.record.seats) {
        if (!seat.ghostOf.empty()) {
            room.ghost = requireRun(database, games, seat.ghostOf);
        }
    }
    return room;
}

bool hasRoom(Database& database, const std::string& code, Date touchedBefore = Date::max()) {
    return database
        .single("SELECT 1 FROM rooms WHERE code = ? AND touched < ?", {code, valueOf(touchedBefore)})
        .has_value();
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

class WhenSaved final : public CommitGate::Waiter {
public:
    explicit WhenSaved(std::function<void()> action) : action_{std::move(action)} {}
    void saved() override { action_(); }

private:
    std::function<void()> action_;
};

class SqliteRooms final : public RoomRepository {
public:
    SqliteRooms(const Backend& backend, const DataFolder& folder) : backend_{backend}, folder_{&folder} {}

    // A room that is not in the database yet is still claimed, so this need not wait for a commit.
    void claimNewCode(Callback<std::string> done) override {
        std::string code;
        do {
            code = randomCode(kRoomCodeLength);
        } while (!claimIfFree(code));
        const auto finish = [this, code, done](Result<bool> isTaken) {
            if (const Refusal* refusal = isTaken.refusal()) {
                unclaim(code);
                done(*refusal);
            } else if (done.cancelled.stop_requested()) {
                unclaim(code);
            } else if (isTaken.take()) {
                unclaim(code);
                claimNewCode(done);
            } else {
                done(code);
            }
        };
        backend_.readers->read([code](Database& database) { return hasRoom(database, code); },
                               Callback<bool>{{}, finish}, Readers::Start::AtOnce);
    }

    void load(const std::string& code, Date notBefore, Callback<std::optional<LoadedRoom>> done) override {
        if (!claim(code)) {
            done(Refusal{Reason::OpenElsewhere});
            return;
        }
        const auto finish = [this, code, done](Result<std::optional<LoadedRoom>> result) {
            const Refusal* refusal = result.refusal();
            std::optional<LoadedRoom> room = refusal == nullptr ? result.take() : std::nullopt;
            if (!room || done.cancelled.stop_requested()) {
                unclaim(code);
            }
            done(refusal == nullptr ? Result{std::move(room)} : std::move(result));
        };
        backend_.readers->read(
            [=, games = backend_.games](Database& database) {
                return readRoom(database, *games, code, notBefore);
            },
            Callback<std::optional<LoadedRoom>>{{}, finish});
    }

    // Whoever claims it next must find its last changes in the database.
    void release(const std::string& code) override {
        if (CommitGate& gate = backend_.writer->gate(); gate.isOpen()) {
            unclaim(code);
        } else {
            gate.hold(std::make_shared<WhenSaved>([this, code] { unclaim(code); }));
        }
    }

    void save(const std::string& code, const RoomRecord& record, Date now) override {
        backend_.writer->change([code, now, seats = record.seats, run = record.runId,
                                 bytes = encode(record, backend_.games->keep(record.setup.game.game)),
                                 summary = record.setup.game.title() + ", " +
                                           std::string{nameOf(record.setup.mode)}](Database& database) {
            database.run("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                         {code, Blob{bytes}, run, summary, valueOf(now)});
            database.run("DELETE FROM tokens WHERE room = ?", {code});
            for (const SeatRecord& seat : seats) {
                if (!seat.skill) {
                    database.run("INSERT OR REPLACE INTO tokens VALUES (?, ?)", {seat.tokenHash, code});
                }
            }
        });
        backend_.writer->fold(record.runId);
    }

    void remove(const std::string& code) override {
        backend_.writer->change([code](Database& database) { deleteRoom(database, code); });
    }

    void expire(Date date, Callback<int> done) override {
        listUnclaimed(date, kExpiredAtOnce,
                      {done.cancelled, [this, date, done](Result<std::vector<Listing>> old) {
                           if (const Refusal* refusal = old.refusal()) {
                               done(*refusal);
                               return;
                           }
                           const std::vector<Listing> rooms = old.take();
                           for (const Listing& room : rooms) {
                               // It may have been saved again since it was listed.
                               backend_.writer->change([code = room.id, date](Database& database) {
                                   if (hasRoom(database, code, date)) {
                                       deleteRoom(database, code);
                                   }
                               });
                           }
                           done(static_cast<int>(rooms.size()));
                       }});
    }

    void codeOfToken(const std::string& tokenHash, Callback<std::optional<std::string>> done) override {
        backend_.readers->read(
            [tokenHash](Database& database) {
                return database.single("SELECT room FROM tokens WHERE hash = ?", {tokenHash});
            },
            done);
    }

    void latest(int most, Callback<std::vector<Listing>> done) override {
        listUnclaimed(Date::max(), most, done);
    }

private:
    void listUnclaimed(Date before, int most, const Callback<std::vector<Listing>>& done) {
        const auto query = [=](Database& database) {
            return listingsIn(database.query(
                "SELECT code, summary, touched FROM rooms WHERE touched < ? ORDER BY touched DESC LIMIT ?",
                {valueOf(before), most}));
        };
        const auto finish = [this, done](Result<std::vector<Listing>> result) {
            if (result.refusal() == nullptr) {
                std::vector<Listing> rooms = result.take();
                std::erase_if(rooms, [this](const Listing& room) { return isClaimed(room.id); });
                result = std::move(rooms);
            }
            done(std::move(result));
        };
        backend_.readers->read(query, Callback<std::vector<Listing>>{done.cancelled, finish});
    }

    bool claim(const std::string& code) {
        const bool isOurs = folder_->lockName(code, true);
        if (isOurs) {
            claims_.insert(code);
        }
        return isOurs;
    }

    bool claimIfFree(const std::string& code) { return !claims_.contains(code) && claim(code); }

    void unclaim(const std::string& code) {
        claims_.erase(claims_.find(code));
        if (!claims_.contains(code)) {
            std::ignore = folder_->lockName(code, false);
        }
    }

    bool isClaimed(const std::string& code) {
        const bool wasFree = claimIfFree(code);
        if (wasFree) {
            unclaim(code);
        }
        return !wasFree;
    }

    Backend backend_;
    const DataFolder* folder_;
    /// A room that is loaded again before its last changes are saved is here twice.
    std::unordered_multiset<std::string> claims_;
};

}  // namespace

std::unique_ptr<RoomRepository> makeRoomRepository(const Backend& backend, const DataFolder& folder) {
    return std::make_unique<SqliteRooms>(backend, folder);
}

}  // namespace warren::storage::sqlite
