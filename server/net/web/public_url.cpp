#include "server/net/web/public_url.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/address.hpp"
#include "common/text.hpp"

namespace warren::net {
namespace {

constexpr std::size_t kLongestAuthority = 260;
// It must fit in a QR code that a phone can read from a screen.
constexpr std::size_t kLongestUrl = 200;

bool isMadeOf(std::string_view text, std::string_view punctuation) {
    return std::ranges::all_of(lowered(text), [punctuation](char each) {
        return (each >= 'a' && each <= 'z') || (each >= '0' && each <= '9') ||
               punctuation.find(each) != std::string_view::npos;
    });
}

}  // namespace

std::optional<std::string> hostIn(std::string_view authority) {
    if (authority.size() > kLongestAuthority || !isMadeOf(authority, "-._:[]")) {
        return std::nullopt;
    }
    try {
        const std::string host = lowered(parseAddress(authority).host);
        // It goes into commands that friends paste, where a leading dash would start an option.
        return isMadeOf(host, "-._:") && !host.starts_with('-') ? std::optional{host} : std::nullopt;
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

PublicUrl parsePublicUrl(std::string_view text) {
    const auto fault = [text](std::string_view why) {
        return std::invalid_argument{
            fmt::format("the public URL {} {}. An example is https://example.org/warren/", quote(text), why)};
    };
    text = trim(text);
    const std::size_t schemeEnd = text.find("://");
    const std::string scheme = lowered(text.substr(0, schemeEnd));
    if (schemeEnd == std::string_view::npos || (scheme != "http" && scheme != "https")) {
        throw fault("must start with http:// or https://");
    }
    if (text.size() > kLongestUrl) {
        throw fault(fmt::format("is longer than {} characters", kLongestUrl));
    }
    const std::string_view rest = text.substr(schemeEnd + 3);
    std::string authority = lowered(rest.substr(0, rest.find_first_of("/?#")));
    std::string path{rest.substr(authority.size())};
    const std::optional<std::string> host = hostIn(authority);
    if (!host) {
        throw fault("needs a host's name or address, in ASCII, and may then have a port");
    }
    if (!isMadeOf(path, "/-._~%")) {
        throw fault("may have only letters, digits and /-._~% after its host");
    }
    if (const std::string_view usualPort = scheme == "http" ? ":80" : ":443";
        authority.ends_with(usualPort)) {
        authority.resize(authority.size() - usualPort.size());
    }
    path += path.ends_with('/') ? "" : "/";
    const std::string origin = fmt::format("{}://{}", scheme, authority);
    return {origin + path, origin, *host, path};
}

}  // namespace warren::net
