#include <algorithm>

#include "common/unicode.hpp"
#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/deleting.hpp"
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

// Leaving and dropping are saved, so someone who is still marked was there when the process ended.
bool wasNeverLeft(const std::optional<match::RoomRecord>& room) {
    const auto isThere = [](const match::SeatRecord& seat) { return seat.isPresent && !seat.skill; };
    return room && std::ranges::any_of(room->seats, isThere);
}

FoundRoom readRoom(Database& database, GameRepository& games, const std::string& code, Date notBefore) {
    Rows row = database.query("SELECT record, run, touched FROM rooms WHERE code = ?", {code});
    if (!row.next() || (row.date(2) < notBefore && !wasNeverLeft(decodeSeats(row.bytes(0))))) {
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

bool hasRoom(Database& database, const std::string& code) {
    return database.query("SELECT 1 FROM rooms WHERE code = ?", {code}).next();
}

void writeRoom(Database& database, GameRepository& games, const std::string& code,
               const match::RoomRecord& record, Date now) {
    const std::string bytes = encode(record, games.keep(database, record.setup.game.game));
    const std::string summary = record.setup.game.title() + ", " + std::string{nameOf(record.setup.mode)};
    database.run("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                 {code, Blob{bytes}, record.runId, summary, valueOf(now)});
    database.run("DELETE FROM tokens WHERE room = ?", {code});
    database.run("DELETE FROM ghosts WHERE room = ?", {code});
    for (const match::SeatRecord& seat : record.seats) {
        if (!seat.skill) {
            database.run("INSERT OR REPLACE INTO tokens VALUES (?, ?)", {seat.tokenHash, code});
        } else if (!seat.ghostOf.empty()) {
            database.run("INSERT OR REPLACE INTO ghosts VALUES (?, ?)", {code, seat.ghostOf});
        }
    }
}

void deleteRoom(Database& database, const std::string& code) {
    if (const auto run = database.single(
            "SELECT id FROM rooms JOIN runs ON id = run WHERE code = ? AND finished IS NULL", {code})) {
        // A finished run that lost a player to `forget` counts as unfinished, and the others' results stay.
        deleteReplay(database, *run);
    }
    database.run("DELETE FROM tokens WHERE room = ?", {code});
    database.run("DELETE FROM ghosts WHERE room = ?", {code});
    database.run("DELETE FROM watchers WHERE room = ?", {code});
    database.run("DELETE FROM rooms WHERE code = ?", {code});
}

void expireRoom(Database& database, const std::string& code, Date date, Date now, bool isClaimed) {
    // It may have been saved again since it was listed.
    const std::optional<std::string> bytes =
        database.single("SELECT record FROM rooms WHERE code = ? AND touched < ?", {code, valueOf(date)});
    if (!bytes) {
        return;
    }
    if (isClaimed) {
        database.run("UPDATE rooms SET touched = ? WHERE code = ?", {valueOf(now), code});
    } else if (std::optional<match::RoomRecord> room = decodeSeats(*bytes); room && wasNeverLeft(room)) {
        // Nobody knows when they went, so they count as leaving now.
        for (match::SeatRecord& seat : room->seats) {
            seat.isPresent = false;
        }
        const std::string left = encode(*room, decodeHead(*bytes).value_or(RecordHead{}).gameHash);
        database.run("UPDATE rooms SET record = ?, touched = ? WHERE code = ?",
                     {Blob{left}, valueOf(now), code});
    } else {
        deleteRoom(database, code);
    }
}

TokenHolder readWatcher(Database& database, const std::string& tokenHash) {
    Rows row = database.query("SELECT room, name, address, account, login_key FROM watchers WHERE token = ?",
                              {tokenHash});
    if (!row.next()) {
        return {};
    }
    return {row.bytes(0), players::Person{.name = printable(row.bytes(1)),
                                          .address = row.bytes(2),
                                          .account = idIn(row, 3),
                                          .key = idIn(row, 4)}};
}

std::vector<std::string> soloGamesOf(Database& database, const std::string& name) {
    std::vector<std::string> codes;
    for (Rows rows = database.query("SELECT code, record FROM rooms"); rows.next();) {
        const std::optional<match::RoomRecord> room = decodeSeats(rows.bytes(1));
        if (room && rulesOf(room->setup.mode).isForOne() &&
            lowered(room->seats.front().name) == lowered(name)) {
            codes.push_back(rows.bytes(0));
        }
    }
    return codes;
}

class SqliteRooms final : public RoomRepository, Backend {
public:
    SqliteRooms(const Backend& backend, std::shared_ptr<DataFolder> folder)
        : Backend{backend}, folder_{std::move(folder)} {}

    // A room that is not in the database yet is still claimed, so this need not wait for a commit.
    void claimNewCode(Callback<Claim> done) override {
        if (const std::optional<Refusal> refusal = writer->whyNoNewGame()) {
            done(*refusal);
            return;
        }
        Claim code;
        while (!code || code.use_count() > 1) {
            code = folder_->claim(randomCode(kRoomCodeLength));
        }
        const auto query = [wanted = *code](Database& database) { return hasRoom(database, wanted); };
        const auto finish = [this, code, done](bool isTaken) { isTaken ? claimNewCode(done) : done(code); };
        readers->read(query, done.after<bool>(finish), {.lane = Worker::Lane::Lookups});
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
        const auto finish = [claim, done](FoundRoom room) {
            done(room ? ClaimedRoom{claim, std::move(*room)} : ClaimedRoom{});
        };
        readers->read(query, done.after<FoundRoom>(finish),
                      {.after = writer->ticketOf(code), .needsIt = true});
    }

    void save(const std::string& code, const match::RoomRecord& record, Date now) override {
        change(code, [=, &all = *games](Database& database) { writeRoom(database, all, code, record, now); });
        if (!record.runId.empty()) {
            writer->noteRun(record.runId);
        }
    }

    void remove(const std::string& code) override {
        change(code, [code](Database& database) { deleteRoom(database, code); });
    }

    void expire(Date date, Date now, Callback<std::size_t> done) override {
        list(date, kExpiredAtOnce, true, done.after<Listings>([this, date, now, done](Listings old) {
            std::erase_if(
                old, [this](const Listing& room) { return writer->ticketOf(room.id) == CommitGate::kNever; });
            for (std::size_t i = 0; i < old.size(); ++i) {
                const std::string& code = old[i].id;
                noteChange(code,
                           writer->addChore([=, isHeld = isClaimed(code)](Database& database, Step step) {
                               if (i < step.rows) {
                                   expireRoom(database, code, date, now, isHeld);
                               }
                           }));
                std::ignore = writer->gate().takeTicket();  // No room's output is to wait for it.
            }
            const auto count = [listed = old.size()](Database& /*unused*/, Step step) {
                return std::min(listed, step.rows);
            };
            if (old.empty()) {
                done(std::size_t{0});
            } else {
                doChore(count, done);
            }
        }));
    }

    // Nobody is told a token before it is saved, and `load` waits for the room's own changes.
    void findToken(const std::string& tokenHash, Callback<TokenHolder> done) override {
        const auto query = [tokenHash](Database& database) {
            return database.single("SELECT room FROM tokens WHERE hash = ?", {tokenHash}).value_or("");
        };
        readers->read(query, done.after<std::string>([this, tokenHash, done](const std::string& code) {
            if (!code.empty()) {
                done(TokenHolder{code});
                return;
            }
            readers->read([tokenHash](Database& database) { return readWatcher(database, tokenHash); }, done,
                          {.after = lastWatcherChange_});
        }));
    }

    void latest(int most, Callback<Listings> done) override {
        list(Date::max(), most, false, done.after<Listings>([this, done](Listings rooms) {
            std::erase_if(rooms, [this](const Listing& room) { return isClaimed(room.id); });
            done(std::move(rooms));
        }));
    }

    void removeSoloGamesOf(const std::string& name, Callback<std::size_t> done) override {
        using Codes = std::vector<std::string>;
        const auto removeFree = [this, done](Codes codes) {
            std::erase_if(codes, [this](const std::string& code) { return isClaimed(code); });
            codes.resize(std::min<std::size_t>(codes.size(), kExpiredAtOnce));
            for (const std::string& code : codes) {
                remove(code);
                std::ignore = writer->gate().takeTicket();
            }
            doChore([count = codes.size()](Database& /*unused*/, Step /*step*/) { return count; }, done);
        };
        readers->read([name](Database& database) { return soloGamesOf(database, name); },
                      done.after<Codes>(removeFree), {.after = lastChange_, .needsIt = true});
    }

    void saveWatcher(const std::string& tokenHash, const std::string& code, const players::Person& watcher,
                     std::optional<Date> dropped) override {
        // While saving fails, their coming and going would pile up.
        if (writer->gate().failure()) {
            return;
        }
        lastWatcherChange_ = writer->changeAlone([=](Database& database) {
            constexpr std::chrono::hours kKeptFor{1};
            if (dropped) {
                database.run("DELETE FROM watchers WHERE room = ? AND dropped < ?",
                             {code, valueOf(*dropped - kKeptFor)});
            }
            database.run(
                "INSERT OR REPLACE INTO watchers SELECT ?, code, ?, ?, ?, ?, ? FROM rooms WHERE code = ?",
                {tokenHash, watcher.name, watcher.address, columnOf(watcher.account), columnOf(watcher.key),
                 valueOf(dropped), code});
        });
    }

    void removeWatcher(const std::string& tokenHash) override {
        lastWatcherChange_ = writer->changeAlone([tokenHash](Database& database) {
            database.run("DELETE FROM watchers WHERE token = ?", {tokenHash});
        });
    }

    void removeDroppedWatchers(const std::string& code, const std::string& address) override {
        lastWatcherChange_ = writer->changeAlone([code, address](Database& database) {
            database.run("DELETE FROM watchers WHERE room = ? AND dropped IS NOT NULL AND address = ?",
                         {code, address});
        });
    }

private:
    void change(const std::string& code, Change change) {
        noteChange(code, writer->change(std::move(change)));
    }

    void noteChange(const std::string& code, CommitGate::Ticket ticket) {
        lastChange_ = ticket;
        writer->noteRoom(code);
        // The claim is kept until then, so that whoever claims the room next finds the change.
        writer->gate().whenSaved(lastChange_, [claim = folder_->claim(code)] {});
    }

    // A claim that succeeds, and that nobody else here holds, shows that the room is free.
    [[nodiscard]] bool isClaimed(const std::string& code) const {
        return folder_->claim(code).use_count() != 1;
    }

    void list(Date before, int most, bool needsChanges, const Callback<Listings>& done) {
        const auto query = [=](Database& database) {
            return listingsIn(database.query(
                "SELECT code, summary, touched FROM rooms WHERE touched < ? ORDER BY touched DESC LIMIT ?",
                {valueOf(before), most}));
        };
        readers->read(query, done, {.after = lastChange_, .needsIt = needsChanges});
    }

    CommitGate::Ticket lastChange_ = 0;
    CommitGate::Ticket lastWatcherChange_ = 0;
    std::shared_ptr<DataFolder> folder_;
};

}  // namespace

std::unique_ptr<RoomRepository> makeRooms(const Backend& backend, std::shared_ptr<DataFolder> folder) {
    return std::make_unique<SqliteRooms>(backend, std::move(folder));
}

}  // namespace warren::storage::sqlite
