#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/net/web/public_url.hpp"

namespace warren::net {

/// The most that a request's line and headers may take. Other sites' cookies on the same host count too.
constexpr std::size_t kLongestRequest = std::size_t{16} << 10U;

struct Site {
    std::optional<PublicUrl> publicUrl;
    /// Only this machine's own browsers come, so a request under another name is another site's trick.
    bool isPrivate = false;
};

/// What one HTTP request leads to.
struct SiteAnswer {
    // NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.
    /// The whole response; empty for a WebSocket that may open.
    std::string response{};
    std::string webSocketKey{};
    /// What the client called this machine.
    std::string host{};
    /// The last address in `X-Forwarded-For`, unchecked.
    std::string forwardedFor{};
    // NOLINTEND(readability-redundant-member-init)
};

/// Whether there is enough to answer. The first `examined` bytes were not.
[[nodiscard]] bool isAnswerable(std::string_view request, std::size_t examined);

[[nodiscard]] SiteAnswer answerTo(std::string_view request, const Site& site);

/// A whole response, with a line of text that says why.
[[nodiscard]] std::string refusalResponse(unsigned status, std::string_view why);

}  // namespace warren::net
