// What the sub-commands' options have in common.

#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "common/exit_status.hpp"
#include "common/home.hpp"
#include "common/text.hpp"

namespace warren::client {

/// What the command line asks for.
struct Chosen {
    std::function<ExitStatus()> run;
    /// `--print` came before any sub-command.
    bool print = false;
    /// So did `--name`.
    std::string name;
    ExitStatus ifUnfinished = ExitStatus::Failed;
};

/// Returns the new sub-command, and the options that it will be run with.
template <typename Options>
std::pair<CLI::App*, Options*> addCommand(CLI::App& app, Chosen& chosen, const std::string& name,
                                          const std::string& purpose, ExitStatus (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, purpose);
    command->callback([&chosen, options, run] {
        if constexpr (requires { options->print; }) {
            options->print = options->print || chosen.print;
        }
        if constexpr (requires { options->name; }) {
            options->name = options->name.empty() ? chosen.name : options->name;
        }
        chosen.run = [options, run] { return run(*options); };
    });
    return {command, options.get()};
}

/// For a sub-command whose status 1 is an answer, which no mere failure may give.
inline void giveUpOnFailure(CLI::App& command, Chosen& chosen) {
    command.preparse_callback([&chosen](std::size_t /*left*/) { chosen.ifUnfinished = ExitStatus::GaveUp; });
}

inline CLI::Option* addPath(CLI::App& command, const std::string& flag, std::string& path,
                            const std::string& help) {
    return command.add_option_function<std::string>(
        flag, [&path](const std::string& text) { path = withHomeExpanded(text); }, help);
}

inline void addPasswordFile(CLI::App& command, std::string& path) {
    addPath(command, "--password-file", path, "For a server that has a password; without this, you are asked")
        ->type_name("FILE");
}

inline void addLoginFile(CLI::App& command, std::string& path) {
    addPath(command, "--login-file", path, "Log in with the key in this file")
        ->type_name("FILE")
        ->check([](const std::string& text) { return text.empty() ? "its name is empty" : ""; });
}

inline void addTimeLimit(CLI::App& command, double& seconds,
                         const std::string& help = "How long the solver may search") {
    command.add_option("--time-limit", seconds, help)
        ->option_text("SECONDS [" + std::to_string(static_cast<int>(seconds)) + "]")
        ->check([](const std::string& text) {
            constexpr double kLongest = 1e6;
            const double value = parseNumber<double>(text).value_or(0);
            return value > 0 && value <= kLongest ? ""
                                                  : "expected a number of seconds, above 0 and up to 1000000";
        });
}

/// In decimal, whatever it starts with.
CLI::Option* addCount(CLI::App& command, const std::string& flag, auto& count, unsigned least, unsigned most,
                      const std::string& help) {
    const auto set = [&count](const std::string& text) { count = parseNumber<unsigned>(text).value_or(0); };
    return command.add_option_function<std::string>(flag, set, help)
        ->type_name("N")
        ->check([least, most](const std::string& text) {
            const unsigned value = parseNumber<unsigned>(text).value_or(0);
            return value >= least && value <= most ? ""
                                                   : "expected a whole number from " + std::to_string(least) +
                                                         " to " + std::to_string(most);
        });
}

/// `edit`, `import` and `publish`.
void addAuthorCommands(CLI::App& app, Chosen& chosen);

/// `bot`, `tournament` and `grade`, which run other people's programs.
void addProgramCommands(CLI::App& app, Chosen& chosen);

}  // namespace warren::client
