#pragma once

#include <string>
#include <vector>

#include "common/exit_status.hpp"

// One function a sub-command. What they throw, `main` reports.

namespace warren::client {

/// Bare `warren`.
ExitStatus menu(bool print, const std::string& name);

ExitStatus games();

struct PlayOptions {
    std::string game;
    std::string name;
    bool print = false;
};

ExitStatus play(const PlayOptions& options);

struct ConnectOptions {
    std::string address;
    /// For those who write it as they would for telnet.
    std::string port;
    std::string name;
    /// The lobby command that an option stood for, if any.
    std::string opening;
    std::string loginFile;
    std::string passwordFile;
    bool print = false;
};

ExitStatus connect(const ConnectOptions& options);

struct CheckOptions {
    std::vector<std::string> files;
    bool strict = false;
    bool map = false;
    /// In seconds, for each file.
    double timeLimit = 3;
};

ExitStatus check(const CheckOptions& options);

struct SolveOptions {
    std::string game;
    /// In seconds.
    double timeLimit = 10;
};

ExitStatus solve(const SolveOptions& options);

struct GenerateOptions {
    std::string kind;
    /// As typed: the option parser would wrap a negative number round.
    std::string seed;
    std::string folder;
    std::string difficulty = "normal";
};

ExitStatus generate(const GenerateOptions& options);

struct ReplayOptions {
    std::string file;
    bool print = false;
};

ExitStatus replay(const ReplayOptions& options);

/// Races against the ghost of a solo run.
ExitStatus ghost(const ReplayOptions& options);

struct ReviewOptions {
    std::string file;
};
ExitStatus review(const ReviewOptions& options);

struct SaveOptions {
    std::string run;
    std::string file;
    /// Empty for a run that was played on this machine.
    std::string server;
    std::string passwordFile;
};

ExitStatus save(const SaveOptions& options);

}  // namespace warren::client
