#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warren::net {

/// Where browsers find the page.
struct PublicUrl {
    /// The whole of it, ending in a slash.
    std::string text;
    /// As a browser's `Origin` header gives it.
    std::string origin;
    std::string host;
    /// It starts and ends with a slash.
    std::string path;
};

/// Throws `std::invalid_argument`.
[[nodiscard]] PublicUrl parsePublicUrl(std::string_view text);

/// The name or IP address in HOST[:PORT], in lower case. Nothing if it holds what no host's name does.
[[nodiscard]] std::optional<std::string> hostIn(std::string_view authority);

}  // namespace warren::net
