#pragma once

#include "server/game/edit/draft.hpp"
#include "server/game/file/reading.hpp"

namespace warren::game::portals {

/// `entry` is the name that its first file will have.
[[nodiscard]] std::unique_ptr<Draft> newCampaignDraft(const GameKind& kind, const std::string& entry);

// These return null if the files have errors.
[[nodiscard]] std::unique_ptr<Draft> readCampaignDraft(const GameKind& kind, const SourceFile& file,
                                                       Reading& reading);
[[nodiscard]] std::unique_ptr<Draft> readLoneLevelDraft(const GameKind& kind, const SourceFile& file,
                                                        Reading& reading);

}  // namespace warren::game::portals
