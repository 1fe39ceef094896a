#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/app/administration.hpp"
#include "server/net/admin_endpoint.hpp"
#include "server/net/asio.hpp"

namespace warren::net {

/// The Unix socket in the data folder by which `warren-server admin` reaches the server. Whoever may open it
/// can read the database anyway, so it has no secret of its own. It takes one line, and answers in the native
/// protocol's `Text` and `Goodbye`.
class AdminSocket {
public:
    /// The folder must be this process's alone. `afterWork` is called whenever a command may have changed
    /// something. Throws `std::runtime_error`.
    AdminSocket(const Executor& executor, const std::string& folder, app::Administration& administration,
                std::function<void()> afterWork);

    void close();

private:
    class Exchange;

    void accept();

    std::string path_;
    app::Administration* administration_;
    std::function<void()> afterWork_;
    asio::basic_socket_acceptor<Unix, Executor> acceptor_;
    Timer pause_;
    std::vector<std::shared_ptr<Exchange>> exchanges_;
};

}  // namespace warren::net
