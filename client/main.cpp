#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <functional>
#include <iostream>

#include "client/commands/commands.hpp"
#include "client/curses/curses_controller.hpp"
#include "common/unicode.hpp"
#include "server/game/file/problems.hpp"

namespace {

using namespace warren;
using namespace warren::client;

/// The sub-command that was chosen, ready to run.
using Chosen = std::function<ExitStatus()>;

constexpr const char* kPrintHelp = "Print frames as plain text (also chosen when there is no terminal)";
constexpr const char* kGameHelp = "A game file, or the name of a bundled game";

// Returns the new sub-command, and the options that it will be run with.
template <typename Options>
std::pair<CLI::App*, Options*> addCommand(CLI::App& app, Chosen& chosen, const std::string& name,
                                          const std::string& purpose, ExitStatus (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, purpose);
    command->callback([&chosen, options, run] { chosen = [options, run] { return run(*options); }; });
    return {command, options.get()};
}

void addPlay(CLI::App& app, Chosen& chosen) {
    const auto [command, options] = addCommand(app, chosen, "play", "Play a game on this machine", play);
    command->add_option("GAME", options->game, kGameHelp)->type_name("")->required();
    command->add_flag("--print", options->print, kPrintHelp);
}

void addConnect(CLI::App& app, Chosen& chosen) {
    const auto [command, options] = addCommand(app, chosen, "connect", "Play on a server", client::connect);
    command->add_option("ADDRESS", options->address, "HOST or HOST:PORT; the usual port is 7420")
        ->type_name("")
        ->required();
    command->add_option("--game", options->game, "Play this game and leave, without the menu")
        ->type_name("GAME");
    command->add_option("--name", options->name, "Your name on the server")->type_name("NAME");
    command->add_flag("--print", options->print, kPrintHelp);
}

// A socket or pipe opened later would otherwise get a closed stream's number, and be read as keys.
void fillClosedStandardStreams() {
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) {
        descriptor = open("/dev/null", O_RDWR);  // NOLINT(cppcoreguidelines-pro-type-vararg): POSIX's form.
    }
    close(descriptor);
}

int fail(std::string_view why, ExitStatus status) {
    std::cerr << "warren: " << printable(why) << '\n';
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) try {
    fillClosedStandardStreams();
    CLI::App app{"Two small grid games for the terminal. With no sub-command, opens a menu of them.",
                 "warren"};
    app.set_version_flag("--version", "warren " WARREN_VERSION);
    app.require_subcommand(0, 1);
    Chosen chosen = menu;
    addPlay(app, chosen);
    addConnect(app, chosen);
    app.add_subcommand("games", "List the bundled games")->callback([&] { chosen = games; });
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    return static_cast<int>(chosen());
} catch (const CLI::Error& error) {
    return fail(std::string{error.what()} + ". Try 'warren --help'.", ExitStatus::BadInput);
} catch (const game::LoadError& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(ExitStatus::BadInput);
} catch (const Interrupted& interrupted) {
    // Dying of the signal tells the shell what happened.
    std::ignore = std::raise(interrupted.signal());
    return static_cast<int>(ExitStatus::Failed);
} catch (const UnusableTerminal& error) {
    return fail(std::string{error.what()} + ". Set TERM=xterm, or use --print.", ExitStatus::BadInput);
} catch (const std::invalid_argument& error) {
    return fail(error.what(), ExitStatus::BadInput);
} catch (const std::exception& error) {
    return fail(error.what(), ExitStatus::Failed);
}
