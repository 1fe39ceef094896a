#pragma once

#include "server/game/edit/draft.hpp"
#include "server/game/file/reading.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

// `entry` is the name that its file will have.
[[nodiscard]] std::unique_ptr<Draft> newBoardDraft(const GameKind& kind, const std::string& entry);
[[nodiscard]] std::unique_ptr<Draft> draftOfArea(const GameKind& kind, const std::string& entry, Area area);

/// Null if the file has errors.
[[nodiscard]] std::unique_ptr<Draft> readBoardDraft(const GameKind& kind, const SourceFile& file,
                                                    Reading& reading);

}  // namespace warren::game::orbs
