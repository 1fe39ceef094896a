#include "client/arguments.hpp"

#include "client/commands/commands.hpp"

namespace warren::client {
namespace {

std::string refuseBlank(const std::string& text) {
    return trim(text).empty() ? "it is empty" : "";
}

void addJobs(CLI::App& command, unsigned& jobs) {
    addCount(command, "--jobs", jobs, 1, 64, "How many to run at once [one for each core]");
}

CLI::Option* addRivals(CLI::App& command, std::vector<std::string>& rivals) {
    return command.add_option("--rival", rivals, "Add a computer player; may be repeated")
        ->option_text("easy|hard")
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"easy", "hard"}));
}

void addBot(CLI::App& app, Chosen& chosen) {
    const auto [command, options] = addCommand(app, chosen, "bot", "Seat a bot program on a server", bot);
    command->add_option("ADDRESS", options->address, "HOST or HOST:PORT; the usual port is 7420")
        ->type_name("")
        ->required();
    command->add_option("--run", options->program, "The shell command that starts the bot")
        ->type_name("COMMAND")
        ->check(refuseBlank)
        ->required();
    command->add_option("--name", options->name, "Its name on the server")->type_name("NAME");
    CLI::Option* game =
        command->add_option("--game", options->game, "Play this game, alone or against --rival")
            ->option_text("GAME");
    command->add_option("--join", options->room, "Take a seat in this room")
        ->option_text("CODE")
        ->excludes(game);
    CLI::Option* rivals = addRivals(*command, options->rivals)->needs(game);
    command->add_option("--mode", options->mode, "How to play with --rival [versus]")
        ->option_text("versus|race|coop")
        ->check(CLI::IsMember({"versus", "race", "coop"}))
        ->needs(rivals);
    addCount(*command, "--rounds", options->rounds, 1, 10'000, "Leave after this many games [1 with --game]");
    addLoginFile(*command, options->loginFile);
    addPasswordFile(*command, options->passwordFile);
}

void addTournament(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "tournament", "Play bot programs off against each other", tournament);
    command->footer("This is no sandbox: each bot runs with all your rights.");
    command->add_option("GAME", options->games, "Game files, bundled games, or new ones such as orbs:hard")
        ->type_name("")
        ->required();
    command->add_option("--mode", options->mode)
        ->option_text("solo|versus|race REQUIRED")
        ->check(CLI::IsMember({"solo", "versus", "race"}))
        ->required();
    command
        ->add_option("--bot", options->bots, "A bot, and the shell command that starts it; may be repeated")
        ->option_text("NAME=COMMAND")
        ->allow_extra_args(false);
    addRivals(*command, options->rivals);
    addCount(*command, "--rounds", options->rounds, 1, 10'000, "How often to play the whole schedule [1]");
    addCount(*command, "--seats", options->seats, 2, 8, "Players in each game of versus or race [2]");
    command->add_option("--seed", options->seed, "The same number gives the same games [a random one]")
        ->type_name("N");
    addPath(*command, "--out", options->folder, "The folder for results.csv and the run files")
        ->type_name("DIR")
        ->check(refuseBlank)
        ->required();
    command->add_flag("--replace", options->replaces, "Delete an earlier tournament's results there");
    addTimeLimit(*command, options->timeLimit, "For each move; the first gets five times as long");
    addJobs(*command, options->jobs);
}

void addGrade(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "grade", "Test another program of a game against Warren", grade);
    command->footer("This is no sandbox: each program runs with all your rights.");
    command->add_option("KIND", options->kind, "orbs or portals")->type_name("")->required();
    command->add_option("FOLDER", options->folders, "Where to run it; one for each submission [.]")
        ->type_name("");
    command->add_option("--run", options->program, "The shell command, with {} for the game file")
        ->type_name("COMMAND");
    command->add_option("--build", options->build, "A shell command to run first in each folder")
        ->type_name("COMMAND");
    addPath(*command, "--csv", options->csv, "Write each folder's marks to this file")
        ->type_name("FILE")
        ->check(refuseBlank);
    command->add_flag("--valgrind", options->checksMemory, "Also check for leaks and memory errors");
    command->add_option("--seed", options->seed, "For the random cases")
        ->option_text("N [" + options->seed + "]");
    command->add_option("--only", options->only, "Run only this rule or case; may be repeated")
        ->option_text("NAME")
        ->allow_extra_args(false);
    command->add_option("--keys", options->keys, "Give that one case these keys instead")->type_name("KEYS");
    addPath(*command, "--keep", options->keep, "Write the cases' files, keys and expected output here")
        ->type_name("DIR")
        ->check(refuseBlank);
    command->add_flag("--list", options->lists, "List the rules, and run nothing");
    addTimeLimit(*command, options->timeLimit, "For each case");
    addJobs(*command, options->jobs);
    giveUpOnFailure(*command, chosen);
}

void addEdit(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "edit", "Draw a level, with the solver running", edit);
    command->add_option("FILE", options->file, "A game file, which may be new")
        ->type_name("")
        ->check(refuseBlank)
        ->required();
    command->add_option("--kind", options->kind, "For a new file")->option_text("orbs|portals");
}

void addImport(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "import", "Turn a drawn orbs board into a game file", importPicture);
    command->add_option("PICTURE", options->picture, "A text file with o, $, * and X in it, or - for stdin")
        ->type_name("")
        ->required();
    addPath(*command, "--out", options->file, "The new game file")
        ->type_name("FILE")
        ->check(refuseBlank)
        ->required();
}

void addPublish(CLI::App& app, Chosen& chosen) {
    const auto [command, options] =
        addCommand(app, chosen, "publish", "Put a game on a server, under your claimed name", publish);
    command->add_option("FILE", options->file, "A game file")->type_name("")->required();
    command->add_option("--to", options->server, "The server")->type_name("HOST[:PORT]")->required();
    command
        ->add_option("--as", options->gameName, "It becomes by/PLAYER/NAME, and replaces an earlier version")
        ->type_name("NAME")
        ->check(refuseBlank)
        ->required();
    CLI::Option* unlisted = command->add_flag("--unlisted", options->isUnlisted,
                                              "Only those who have its name or link can open it");
    command->add_flag("--listed", options->isListed, "List it, though its last version was unlisted")
        ->excludes(unlisted);
    addLoginFile(*command, options->loginFile);
    addPasswordFile(*command, options->passwordFile);
}

}  // namespace

void addAuthorCommands(CLI::App& app, Chosen& chosen) {
    addEdit(app, chosen);
    addImport(app, chosen);
    addPublish(app, chosen);
}

void addProgramCommands(CLI::App& app, Chosen& chosen) {
    addBot(app, chosen);
    addTournament(app, chosen);
    addGrade(app, chosen);
}

}  // namespace warren::client
