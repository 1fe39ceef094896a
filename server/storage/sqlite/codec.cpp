#include "server/storage/sqlite/codec.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "common/wire.hpp"

namespace warren::storage::sqlite {
namespace {

using match::Event;
using match::GameTime;
using match::kSeats;
using match::Mode;
using match::RoomRecord;
using match::RunRecord;
using match::Seat;
using match::SeatRecord;

constexpr std::size_t kLatestSecond = std::size_t{1} << 33U;
constexpr std::size_t kLongestGap = std::size_t{1} << 34U;

void writeGame(WireWriter& wire, const game::NamedGame& game, Mode mode, std::string_view gameHash) {
    wire.number(match::kRulesVersion);
    wire.text(game.name);
    wire.text(gameHash);
    wire.number(static_cast<std::size_t>(mode));
}

std::pair<game::NamedGame, Mode> readGameOf(WireReader& wire, const GameByHash& games) {
    if (wire.number(SIZE_MAX) != match::kRulesVersion) {
        throw Refusal{Reason::OtherRules};
    }
    return {{printable(wire.text()), games(std::string{wire.text()})},
            static_cast<Mode>(wire.number(static_cast<std::size_t>(Mode::Race)))};
}

// Ids have more bits than a number may.
void writeIdentity(WireWriter& wire, const match::Identity& identity) {
    wire.text(identity.address);
    wire.text(identity.account == 0 ? "" : std::to_string(identity.account));
    wire.text(identity.key == 0 ? "" : std::to_string(identity.key));
}

match::Identity readIdentity(WireReader& wire) {
    return {printable(wire.text()), parseNumber<std::uint64_t>(wire.text()).value_or(0),
            parseNumber<std::uint64_t>(wire.text()).value_or(0)};
}

// What format 2 has added to the end of a room's record.
void writeHosting(WireWriter& wire, const RoomRecord& record) {
    for (const SeatRecord& seat : record.seats) {
        writeIdentity(wire, seat.identity);
    }
    wire.number(record.absentHost.value_or(kSeats));
    wire.number(record.door.isLocked ? 1 : 0);
    wire.number(record.door.kicked.size());
    for (const auto& [name, identity] : record.door.kicked) {
        wire.text(name);
        writeIdentity(wire, identity);
    }
    wire.number(record.tally.rounds);
    wire.number(record.tally.rows.size());
    for (const auto& [name, wins] : record.tally.rows) {
        wire.text(name);
        wire.number(wins);
    }
}

void readHosting(WireReader& wire, RoomRecord& record) {
    constexpr std::size_t kLongestList = 1000;
    for (SeatRecord& seat : record.seats) {
        seat.identity = readIdentity(wire);
    }
    if (const Seat absentHost = wire.number(kSeats); absentHost != kSeats) {
        record.absentHost = absentHost;
    }
    record.door.isLocked = wire.number(1) == 1;
    record.door.kicked.resize(wire.number(kLongestList));
    for (match::DoorRecord::Kicked& kicked : record.door.kicked) {
        kicked = {printable(wire.text()), readIdentity(wire)};
    }
    record.tally.rounds = wire.number(SIZE_MAX);
    record.tally.rows.resize(wire.number(kLongestList));
    for (match::Tally::Row& row : record.tally.rows) {
        row = {printable(wire.text()), wire.number(SIZE_MAX)};
    }
}

template <typename Read>
auto decoded(std::string_view bytes, Read read) {
    try {
        WireReader wire{bytes};
        auto record = read(wire);
        wire.expectEnd();
        return record;
    } catch (const ProtocolError& error) {
        throw Refusal{Reason::DamagedRecord, {error.what()}};
    }
}

}  // namespace

game::Files decodeFiles(std::string_view bytes) {
    return decoded(bytes, [](WireReader& wire) {
        game::Files files;
        while (!wire.isAtEnd()) {
            std::string& text = files[std::string{wire.text()}];
            text = wire.text();
        }
        return files;
    });
}

std::string encode(const RoomRecord& record, std::string_view gameHash) {
    std::string bytes;
    WireWriter wire{bytes};
    writeGame(wire, record.setup.game, record.setup.mode, gameHash);
    wire.number(record.setup.isPrivate ? 1 : 0);
    wire.text(record.setup.day);
    wire.number(record.host);
    wire.number(static_cast<std::size_t>(
        std::chrono::floor<std::chrono::seconds>(record.runStarted.time_since_epoch()).count()));
    wire.number(record.seats.size());
    for (const SeatRecord& seat : record.seats) {
        wire.number(seat.seat);
        wire.text(seat.name);
        wire.text(seat.tokenHash);
        wire.number(seat.skill ? static_cast<std::size_t>(*seat.skill) + 1 : 0);
        wire.text(seat.ghostOf);
        wire.number(seat.isPresent ? 1 : 0);
    }
    writeHosting(wire, record);
    // Format 4 has added these.
    for (const SeatRecord& seat : record.seats) {
        wire.number(seat.isScript ? 1 : 0);
    }
    return bytes;
}

RoomRecord decodeRoom(std::string_view bytes, const GameByHash& games) {
    return decoded(bytes, [&](WireReader& wire) {
        const auto [game, mode] = readGameOf(wire, games);
        RoomRecord record{{game, mode, wire.number(1) == 1, printable(wire.text())},
                          wire.number(kSeats - 1),
                          {},
                          Date{std::chrono::seconds{wire.number(kLatestSecond)}}};
        record.seats.resize(wire.number(kSeats));
        constexpr std::array<std::optional<game::Skill>, 3> kSkills{std::nullopt, game::Skill::Easy,
                                                                    game::Skill::Hard};
        for (SeatRecord& seat : record.seats) {
            seat = {wire.number(kSeats - 1),    printable(wire.text()),   std::string{wire.text()},
                    kSkills.at(wire.number(2)), std::string{wire.text()}, wire.number(1) == 1};
        }
        if (std::ranges::count(record.seats, record.host, &SeatRecord::seat) != 1) {
            throw ProtocolError{"no host"};
        }
        if (!wire.isAtEnd()) {
            readHosting(wire, record);
        }
        if (!wire.isAtEnd()) {
            for (SeatRecord& seat : record.seats) {
                seat.isScript = wire.number(1) == 1;
            }
        }
        return record;
    });
}

std::string encode(const RunRecord& record, std::string_view gameHash) {
    std::string bytes;
    WireWriter wire{bytes};
    writeGame(wire, record.game, record.mode, gameHash);
    wire.number(record.firstPlayers.size());
    for (const Seat seat : record.firstPlayers) {
        wire.number(seat);
    }
    wire.number(record.names.size());
    for (const std::string& name : record.names) {
        wire.text(name);
    }
    return bytes;
}

std::string encode(const Event& event, GameTime sinceLast) {
    std::string bytes;
    WireWriter wire{bytes};
    wire.number(std::min(static_cast<std::size_t>(sinceLast.count()), kLongestGap));
    wire.number((static_cast<std::size_t>(event.kind) * kSeats) + event.seat);
    wire.number(static_cast<std::size_t>(event.action));
    return bytes;
}

std::string encode(const std::vector<Event>& events) {
    std::string bytes;
    GameTime last{};
    for (const Event& event : events) {
        bytes += encode(event, event.time - std::exchange(last, event.time));
    }
    return bytes;
}

std::optional<RecordHead> decodeHead(std::string_view bytes) {
    try {
        WireReader wire{bytes};
        wire.number(SIZE_MAX);
        return RecordHead{std::string{wire.text()}, std::string{wire.text()},
                          static_cast<Mode>(wire.number(static_cast<std::size_t>(Mode::Race)))};
    } catch (const ProtocolError&) {
        return std::nullopt;
    }
}

std::optional<RoomRecord> decodeSeats(std::string_view bytes) {
    try {
        return decodeRoom(bytes, [](const std::string& /*hash*/) { return nullptr; });
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

std::optional<RunRecord> decodePlayers(std::string_view bytes) {
    try {
        return decodeRun(bytes, "", [](const std::string& /*hash*/) { return nullptr; });
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

RunRecord decodeRun(std::string_view bytes, std::string_view events, const GameByHash& games) {
    RunRecord run = decoded(bytes, [&](WireReader& wire) {
        const auto [game, mode] = readGameOf(wire, games);
        RunRecord record{game, mode, std::vector<Seat>(wire.number(kSeats)), {}, {}};
        std::ranges::generate(record.firstPlayers, [&] { return wire.number(kSeats - 1); });
        record.names.resize(wire.number(kSeats));
        std::ranges::generate(record.names, [&] { return printable(wire.text()); });
        record.names.resize(kSeats);
        return record;
    });
    run.events = decoded(events, [](WireReader& wire) {
        std::vector<Event> all;
        for (GameTime time{}; !wire.isAtEnd();) {
            time += GameTime{wire.number(kLongestGap)};
            const std::size_t both =
                wire.number((static_cast<std::size_t>(Event::Kind::Assist) * kSeats) + kSeats - 1);
            all.push_back({time, static_cast<Event::Kind>(both / kSeats),
                           static_cast<std::uint8_t>(both % kSeats),
                           static_cast<game::Action>(
                               wire.number(static_cast<std::size_t>(game::Action::RestartGame)))});
        }
        return all;
    });
    return run;
}

}  // namespace warren::storage::sqlite
