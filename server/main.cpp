#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "common/exit_status.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/catalogue.hpp"
#include "server/net/server.hpp"
#include "server/session/hub.hpp"

namespace {

using namespace warren;

struct Options {
    net::ServerOptions server;
    std::string games = game::bundledGamesFolder();
    std::string logLevel = "info";
};

void declareOptions(CLI::App& app, Options& options) {
    app.set_version_flag("--version", "warren-server " WARREN_VERSION);
    app.add_option("--bind", options.server.address, "Where to listen; :: is every interface, IPv4 too")
        ->option_text("ADDRESS [127.0.0.1]");
    app.add_option("--port", options.server.port, "The TCP port; 0 picks a free one")
        ->option_text("N [7420]")
        ->check(CLI::Range(0, UINT16_MAX));
    app.add_option_function<std::string>(
           "--public-address",
           [&](const std::string& text) { options.server.publicAddress = parseAddress(text); },
           "Where a room's invitation tells friends to connect [this machine's address]")
        ->option_text("HOST[:PORT]");
    app.add_option("--games", options.games, "The folder of games, searched recursively [the bundled games]")
        ->option_text("DIR");
    app.add_option("--max-players", options.server.limits.players,
                   "Connections at once [what the descriptor limit allows]")
        ->option_text("N")
        ->check(CLI::Range(1, INT32_MAX));
    app.add_option("--max-per-address", options.server.limits.playersPerAddress,
                   "Connections at once from one address; 0 lifts the limit")
        ->option_text("N [64]")
        ->check(CLI::Range(0, INT32_MAX));
    app.add_option("--log-level", options.logLevel, "debug (every connection), info, warn or error")
        ->option_text("LEVEL [info]")
        ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
}

void run(const Options& options) {
    spdlog::set_default_logger(spdlog::stderr_logger_mt("warren"));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S %l: %v");
    spdlog::set_level(spdlog::level::from_str(options.logLevel));

    worker::ThreadWorker worker{
        [](const std::string& fault) { spdlog::error("the solver failed: {}", fault); }};
    session::Hub hub{
        game::scanGames(options.games, [](const std::string& why) { spdlog::warn("skipped {}", why); }),
        std::chrono::steady_clock::now, worker, session::Reach::Online};
    net::serve(hub, worker, options.server, [&](const std::string& address) {
        std::cout << "listening on " << address << '\n' << std::flush;
        spdlog::info("serving {} from {}", counted(std::ssize(hub.catalogue().games()), "game"),
                     printable(options.games));
    });
}

int fail(std::string_view why, ExitStatus status) {
    std::cerr << "warren-server: " << printable(why) << '\n';
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) try {
    // A closed log pipe must not end everyone's game.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    CLI::App app{"Hosts Warren's games for the warren client, telnet and netcat.", "warren-server"};
    Options options;
    options.server.limits.players = net::playersThatDescriptorsAllow();
    declareOptions(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    run(options);
    return 0;
} catch (const CLI::Error& error) {
    return fail(std::string{error.what()} + ". Try 'warren-server --help'.", ExitStatus::BadInput);
} catch (const std::invalid_argument& error) {
    return fail(error.what(), ExitStatus::BadInput);
} catch (const std::exception& error) {
    return fail(error.what(), ExitStatus::Failed);
}
