#pragma once

#include <string>

#include "common/exit_status.hpp"

// One function a sub-command, each in a file of its own. What they throw, `main` reports.

namespace warren::client {

/// Bare `warren`.
ExitStatus menu();

ExitStatus games();

struct PlayOptions {
    std::string game;
    bool print = false;
};

ExitStatus play(const PlayOptions& options);

struct ConnectOptions {
    std::string address;
    std::string name;
    std::string game;
    bool print = false;
};

ExitStatus connect(const ConnectOptions& options);

}  // namespace warren::client
