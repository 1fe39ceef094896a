#include "server/session/saving/records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/unicode.hpp"
#include "common/wire.hpp"
#include "server/session/match/solo_match.hpp"
#include "server/session/saving/game_shelf.hpp"
#include "server/session/saving/store.hpp"

namespace warren::session {
namespace {

constexpr std::size_t kLatestSecond = std::size_t{1} << 33U;
constexpr std::size_t kLongestGap = std::size_t{1} << 34U;

void writeGame(WireWriter& wire, const game::NamedGame& game, Mode mode, GameShelf& games) {
    wire.number(kRulesVersion);
    wire.text(game.name);
    wire.text(games.keep(game.game));
    wire.number(static_cast<std::size_t>(mode));
}

std::pair<game::NamedGame, Mode> readGameOf(WireReader& wire, GameShelf& games) {
    if (wire.number(SIZE_MAX) != kRulesVersion) {
        throw StoreError{"That was saved under the rules of another version of Warren."};
    }
    return {{printable(wire.text()), games.withHash(std::string{wire.text()})},
            static_cast<Mode>(wire.number(static_cast<std::size_t>(Mode::Race)))};
}

template <typename Read>
auto decoded(std::string_view bytes, Read read) {
    try {
        WireReader wire{bytes};
        auto record = read(wire);
        wire.expectEnd();
        return record;
    } catch (const ProtocolError& error) {
        throw StoreError{fmt::format("That saved game is damaged: it has {}.", error.what())};
    }
}

bool couldHappen(const Event& event, Match& match, Mode mode) {
    const SoloMatch* solo = match.asSolo();
    if (solo != nullptr) {
        const bool revives = event.kind == Event::Kind::Undo || event.action >= game::Action::RestartLevel;
        return event.seat == 0 && (revives || !solo->isOver()) &&
               (event.kind != Event::Kind::Undo || solo->canUndo());
    }
    const std::vector<Seat> players = match.players();
    switch (event.kind) {
        case Event::Kind::Tick: return !match.isOver() && match.nextTick() == event.time;
        case Event::Kind::Join: return !match.isOver() && mode == Mode::Coop;
        case Event::Kind::Act:
        case Event::Kind::Leave: return !match.isOver() && std::ranges::count(players, event.seat) == 1;
        default: return !match.isOver();
    }
}

}  // namespace

std::string encode(const RoomRecord& record, GameShelf& games) {
    std::string bytes;
    WireWriter wire{bytes};
    writeGame(wire, record.setup.game, record.setup.mode, games);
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
        wire.number(seat.wasConnected ? 1 : 0);
    }
    return bytes;
}

RoomRecord decodeRoom(std::string_view bytes, GameShelf& games) {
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
        return record;
    });
}

std::string encode(const RunRecord& record, GameShelf& games) {
    std::string bytes;
    WireWriter wire{bytes};
    writeGame(wire, record.game, record.mode, games);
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

std::string encode(const Event& event, GameTime previous) {
    std::string bytes;
    WireWriter wire{bytes};
    wire.number(std::min(static_cast<std::size_t>((event.time - previous).count()), kLongestGap));
    wire.number((static_cast<std::size_t>(event.kind) * kSeats) + event.seat);
    wire.number(static_cast<std::size_t>(event.action));
    return bytes;
}

RunRecord decodeRun(std::string_view bytes, std::string_view events, GameShelf& games) {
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

std::unique_ptr<Match> replayed(const RunRecord& record, std::size_t count) {
    if (record.firstPlayers.empty() || !canBePlayedAs(*record.game.game, record.mode)) {
        throw Refusal{"That run is damaged: its game cannot be played that way."};
    }
    std::unique_ptr<Match> match = startMatch(*record.game.game, record.mode, record.firstPlayers);
    for (std::size_t i = 0; i < count; ++i) {
        if (!couldHappen(record.events[i], *match, record.mode)) {
            throw Refusal{fmt::format("That run is damaged: its event {} could not have happened.", i + 1)};
        }
        match->apply(record.events[i]);
    }
    return match;
}

}  // namespace warren::session
