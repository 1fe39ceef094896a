#pragma once

#include <string>
#include <vector>

#include "common/messages.hpp"

namespace warren::client {

/// The names and keys that the full screen remembers, in a file that only its owner can read. Each line is a
/// server, a name, and any key. A server's last line is the one to use; the others keep their keys.
class LoginFile {
public:
    /// For one server. `name` is the one that the player has asked for, if any.
    LoginFile(std::string_view server, const std::string& name);

    /// Either part may be empty.
    [[nodiscard]] const Remember& current() const { return current_; }
    /// As the server has asked.
    void keep(const Remember& login);
    /// Why the file could not be read or written; empty if all is well.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    struct Entry {
        std::string server;
        Remember login;
    };

    [[nodiscard]] static std::vector<Entry> read();
    void rewrite(const Remember& login);

    std::string server_;
    Remember current_;
    std::string problem_;
};

}  // namespace warren::client
