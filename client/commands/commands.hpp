#pragma once

#include <optional>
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
    /// Empty to play alone.
    std::string mode;
    /// Nothing for as many as suit the mode.
    std::optional<std::size_t> bots;
    std::string skill = "easy";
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

struct EditOptions {
    std::string file;
    /// For a new file.
    std::string kind;
};
ExitStatus edit(const EditOptions& options);

struct ImportOptions {
    std::string picture;
    std::string file;
};
ExitStatus importPicture(const ImportOptions& options);

struct PublishOptions {
    std::string file;
    std::string server;
    /// The last part of the game's name.
    std::string gameName;
    bool isUnlisted = false;
    bool isListed = false;
    std::string loginFile;
    std::string passwordFile;
};
ExitStatus publish(const PublishOptions& options);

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

struct BotOptions {
    std::string address;
    std::string name;
    std::string program;
    // One of these two.
    std::string game;
    std::string room;
    /// "easy" or "hard" each. With none, `game` is played solo.
    std::vector<std::string> rivals;
    std::string mode = "versus";
    std::optional<std::size_t> rounds;
    std::string loginFile;
    std::string passwordFile;
};

ExitStatus bot(const BotOptions& options);

struct TournamentOptions {
    std::vector<std::string> games;
    std::string mode;
    /// "NAME=COMMAND" each.
    std::vector<std::string> bots;
    std::vector<std::string> rivals;
    std::size_t rounds = 1;
    std::size_t seats = 2;
    /// Empty for a random one.
    std::string seed;
    std::string folder;
    bool replaces = false;
    /// In seconds, for each move.
    double timeLimit = 1;
    /// 0 for one on each core.
    unsigned jobs = 0;
};

ExitStatus tournament(const TournamentOptions& options);

struct GradeOptions {
    std::string kind;
    std::string program;
    std::vector<std::string> folders;
    std::string build;
    std::string csv;
    bool checksMemory = false;
    std::string seed = "1";
    /// Names of rules or cases; with none, all.
    std::vector<std::string> only;
    /// In place of the one case's own.
    std::string keys;
    /// A folder for the cases' files.
    std::string keep;
    bool lists = false;
    /// In seconds, for each case.
    double timeLimit = 2;
    unsigned jobs = 0;
};

ExitStatus grade(const GradeOptions& options);

}  // namespace warren::client
