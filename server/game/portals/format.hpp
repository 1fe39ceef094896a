#pragma once

#include <optional>

#include "server/game/file/reading.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

constexpr int kMostLevels = 1000;

struct CampaignFile {
    Campaign campaign;
    Heading heading;
    /// Each level's, as a list gives it.
    std::vector<std::string> paths{};  // NOLINT(readability-redundant-member-init): may be left out.
};

/// Reads a list of levels. Nothing if there are errors.
[[nodiscard]] std::optional<CampaignFile> readCampaign(const SourceFile& file, Reading& reading);
[[nodiscard]] int campaignResemblance(const SourceFile& file);

/// Reads one level, to be played alone. Nothing if there are errors.
[[nodiscard]] std::optional<CampaignFile> readLoneLevel(const SourceFile& file, Reading& reading);
[[nodiscard]] int levelResemblance(const SourceFile& file);

}  // namespace warren::game::portals
