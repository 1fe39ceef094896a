#include "common/address.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren {

Address parseAddress(std::string_view text) {
    std::string_view host = text;
    std::optional<std::uint16_t> port = kDefaultPort;
    const std::size_t colon = text.rfind(':');
    if (colon != std::string_view::npos &&
        (text.find(':') == colon || text.substr(0, colon).ends_with(']'))) {
        host = text.substr(0, colon);
        port = parseNumber<std::uint16_t>(text.substr(colon + 1));
    }
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    if (host.empty() || !port || *port == 0) {
        throw std::invalid_argument{fmt::format(
            "{} is not an address. Write HOST or HOST:PORT, with a port from 1 to 65535.", quote(text))};
    }
    return {std::string{host}, *port};
}

std::string describe(const Address& address) {
    const std::string host = printable(address.host);
    return fmt::format("{}:{}", host.find(':') == std::string::npos ? host : '[' + host + ']', address.port);
}

}  // namespace warren
