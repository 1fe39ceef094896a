#pragma once

#include <cstdint>
#include <memory>

#include "client/link/link.hpp"
#include "server/game/catalogue.hpp"
#include "server/game/edit/draft_file.hpp"

namespace warren::match {
struct RunRecord;
}

namespace warren::client {

enum class LocalSaving : std::uint8_t { Off, On };

/// As much of a login name as fits in a player's name; empty if the server would refuse that.
[[nodiscard]] std::string asLocalName(std::string_view login);

/// A link to a server of its own, inside this process. The same bytes pass as over TCP, but through memory.
/// If it is to save and cannot, it says so on stderr and goes on without.
[[nodiscard]] std::unique_ptr<Link> openLocalLink(game::Catalogue catalogue, LocalSaving saving);

/// The same, to a server that saves nothing, and whose `edit` opens that file.
[[nodiscard]] std::unique_ptr<Link> openEditorLink(game::DraftFile& file);

/// The same, to a server that saves nothing, and for which `replay` always means this run.
[[nodiscard]] std::unique_ptr<Link> openReplayLink(match::RunRecord run);

}  // namespace warren::client
