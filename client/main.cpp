#include <CLI/CLI.hpp>
#include <csignal>
#include <functional>
#include <iostream>
#include <sstream>

#include "client/arguments.hpp"
#include "client/commands/commands.hpp"
#include "client/curses/curses_controller.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/problems.hpp"
#include "server/game/generate.hpp"

namespace {

using namespace warren;
using namespace warren::client;

constexpr const char* kPrintHelp = "Print frames as plain text (also chosen when there is no terminal)";
constexpr const char* kNameHelp = "Your name in this machine's scores [your login name]";
constexpr const char* kGameHelp = "A game file, or the name of a bundled game";

void addPlay(CLI::App& app, Chosen& chosen) {
    const auto [command, options] = addCommand(app, chosen, "play", "Play a game on this machine", play);
    command->add_option("GAME", options->game, "A game file, a bundled game's name, daily or ladder")
        ->type_name("")
        ->required();
    command->add_option("--name", options->name, kNameHelp)->type_name("NAME");
    command->add_flag("--print", options->print, kPrintHelp);
    CLI::Option* mode = command->add_option("--mode", options->mode, "Play with computer players")
                            ->option_text("coop|versus|race")
                            ->check(CLI::IsMember({"coop", "versus", "race"}));
    addCount(*command, "--bots", options->bots, 1, 7, "How many [3 in versus, else 1]")->needs(mode);
    command->add_option("--skill", options->skill, "How well they play")
        ->option_text("easy|hard [easy]")
        ->check(CLI::IsMember({"easy", "hard"}))
        ->needs(mode);
}

// Each of these options of `connect` is a lobby command: the flag, the command, its argument and its purpose.
constexpr std::array<std::array<const char*, 4>, 5> kOpenings{{
    {"--game", "play", "GAME", "Play this game and leave, without the menu"},
    {"--join", "join", "CODE", "Take a seat in this room"},
    {"--watch", "watch", "CODE", "Watch this room"},
    {"--ghost", "ghost", "RUN", "Race against this run's ghost"},
    {"--resume", "resume", "TOKEN", "Take your seat back"},
}};

void addConnect(CLI::App& app, Chosen& chosen) {
    const auto [command, options] = addCommand(app, chosen, "connect", "Play on a server", client::connect);
    command->add_option("ADDRESS", options->address, "HOST or HOST:PORT; the usual port is 7420")
        ->type_name("")
        ->required();
    command->add_option("PORT", options->port, "The port, if ADDRESS has none")->type_name("");
    std::vector<CLI::Option*> openings;
    for (const auto& [flag, word, argument, purpose] : kOpenings) {
        const auto choose = [opening = &options->opening, start = word](const std::string& value) {
            *opening = start + (' ' + value);
        };
        CLI::Option* option =
            command->add_option_function<std::string>(flag, choose, purpose)->option_text(argument);
        for (CLI::Option* other : openings) {
            option->excludes(other);
        }
        openings.push_back(option);
    }
    command->add_option("--name", options->name, "Your name on the server")->type_name("NAME");
    addLoginFile(*command, options->loginFile);
    addPasswordFile(*command, options->passwordFile);
    command->add_flag("--print", options->print, kPrintHelp);
}

void addCheck(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "check", "Report a game's errors, warnings and par", check);
    command->add_option("FILE", options->files, "Game or level files")->type_name("")->required();
    command->add_flag("--strict", options->strict, "Exit with status 1 if there are warnings");
    command->add_flag("--map", options->map, "Draw each level whole, with its coordinates");
    addTimeLimit(*command, options->timeLimit);
    giveUpOnFailure(*command, chosen);
}

void addSolve(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "solve", "Print the keys of a shortest win", solve);
    command->add_option("GAME", options->game, kGameHelp)->type_name("")->required();
    addTimeLimit(*command, options->timeLimit);
    giveUpOnFailure(*command, chosen);
}

void addGenerate(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "generate", "Make a new game that can be won", generate);
    command->add_option("KIND", options->kind, join(game::generatedKinds(), " or "))
        ->type_name("")
        ->required();
    command->add_option("--seed", options->seed, "The same number always makes the same game")
        ->type_name("N")
        ->required();
    addPath(*command, "--out", options->folder, "The folder for game.txt and its levels")
        ->type_name("DIR")
        ->required();
    command->add_option("--difficulty", options->difficulty, "easy, normal or hard")
        ->option_text("NAME [" + options->difficulty + "]");
}

template <typename Options>
void addRunCommand(CLI::App& app, Chosen& chosen, const std::string& name, const std::string& purpose,
                   ExitStatus (*run)(const Options&)) {
    const auto [command, options] = addCommand(app, chosen, name, purpose, run);
    command->add_option("FILE", options->file, "A file from 'warren save'")->type_name("")->required();
    if constexpr (requires(Options given) { given.print; }) {
        command->add_flag("--print", options->print, kPrintHelp);
    }
}

void addSave(CLI::App& app, Chosen& chosen) {
    const auto [command, options] = addCommand(app, chosen, "save", "Save a finished run as a file", save);
    command->add_option("RUN", options->run, "The run's code, as its ending gave it")
        ->type_name("")
        ->required();
    command->add_option("FILE", options->file, "The new file")->type_name("")->required();
    command->add_option("--from", options->server, "The server that has it; without this, local play")
        ->option_text("HOST[:PORT]");
    addPasswordFile(*command, options->passwordFile);
}

ExitStatus runCommandLine(int argc, char** argv, Chosen& chosen) {
    CLI::App app{"Two small grid games for the terminal. With no sub-command, opens a menu of them.",
                 "warren"};
    app.set_version_flag("--version", "warren " WARREN_VERSION);
    app.require_subcommand(0, 1);
    app.add_flag("--print", chosen.print, "Show the lobby as plain text instead of the menu");
    app.add_option("--name", chosen.name, kNameHelp)->type_name("NAME");
    chosen.run = [&chosen] { return menu(chosen.print, chosen.name); };
    addPlay(app, chosen);
    addConnect(app, chosen);
    addAuthorCommands(app, chosen);
    addCheck(app, chosen);
    addSolve(app, chosen);
    addRunCommand(app, chosen, "replay", "Watch a saved run", replay);
    addRunCommand(app, chosen, "review", "List the moves of a saved run that lost ground", review);
    addRunCommand(app, chosen, "ghost", "Race against a saved run", ghost);
    addSave(app, chosen);
    addGenerate(app, chosen);
    addProgramCommands(app, chosen);
    app.add_subcommand("games", "List the bundled games")->callback([&] { chosen.run = games; });
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        writeStandardOutput(text.str());
        return ExitStatus::Done;
    } catch (const CLI::ExtrasError&) {
        if (!app.get_subcommands().empty() || app.remaining().front().starts_with('-')) {
            throw;
        }
        throw std::invalid_argument{quote(app.remaining().front()) +
                                    " is not a sub-command. Try 'warren play GAME', or 'warren --help'."};
    }
    return chosen.run();
}

int fail(std::string_view why, ExitStatus status) {
    std::cerr << "warren: " << printable(why) << '\n';
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) {
    fillClosedStandardStreams();
    // A file that may not grow then gives an error, with the terminal restored.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    Chosen chosen;
    try {
        return static_cast<int>(runCommandLine(argc, argv, chosen));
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
    } catch (const std::bad_alloc&) {
        return fail("out of memory", chosen.ifUnfinished);
    } catch (const std::exception& error) {
        return fail(error.what(), chosen.ifUnfinished);
    }
}
