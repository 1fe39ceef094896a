#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/storage/store.hpp"

// The bytes of games, rooms, runs and events. They are part of the database's format: see docs/saving.md.

namespace warren::storage::sqlite {

/// Records name their game by the hash of its files.
using GameByHash = std::function<GamePointer(const std::string& hash)>;

/// All but its run's id.
[[nodiscard]] std::string encode(const match::RoomRecord& record, std::string_view gameHash);
/// All but its events.
[[nodiscard]] std::string encode(const match::RunRecord& record, std::string_view gameHash);
[[nodiscard]] std::string encode(const match::Event& event, match::GameTime sinceLast);
/// From the start of a run.
[[nodiscard]] std::string encode(const std::vector<match::Event>& events);

/// What a room's record and a run's both start with.
struct RecordHead {
    std::string gameName;
    std::string gameHash;
    match::Mode mode = match::Mode::Solo;
};

/// Nothing if it is damaged.
[[nodiscard]] std::optional<RecordHead> decodeHead(std::string_view bytes);
/// Without its game. Nothing if it cannot be read.
[[nodiscard]] std::optional<match::RoomRecord> decodeSeats(std::string_view bytes);

/// The same, and without its events.
[[nodiscard]] std::optional<match::RunRecord> decodePlayers(std::string_view bytes);

// These throw `Refusal`.
[[nodiscard]] game::Files decodeFiles(std::string_view bytes);
[[nodiscard]] match::RoomRecord decodeRoom(std::string_view bytes, const GameByHash& games);
[[nodiscard]] match::RunRecord decodeRun(std::string_view bytes, std::string_view events,
                                         const GameByHash& games);

}  // namespace warren::storage::sqlite
