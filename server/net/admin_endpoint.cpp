#include "server/net/admin_endpoint.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <memory>

namespace warren::net {

// A socket's path has at most 107 bytes, so it is reached through the open folder.
void withAdminEndpoint(const std::string& folder, const std::function<void(const Unix::endpoint&)>& use) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): POSIX's form.
    const int descriptor = open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        throw boost::system::system_error{errno, boost::system::system_category()};
    }
    const std::unique_ptr<const int, void (*)(const int*)> closing{&descriptor,
                                                                   [](const int* open) { ::close(*open); }};
    use(Unix::endpoint{fmt::format("/proc/self/fd/{}/{}", descriptor, kAdminSocketName)});
}

}  // namespace warren::net
